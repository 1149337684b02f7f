# One image for the web processes, the workers and beat. Build it from the repository's root.
FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.12-slim
RUN useradd --create-home courtpiece
COPY --from=build /app /app
USER courtpiece
WORKDIR /home/courtpiece
ENV PATH=/app/bin:$PATH PYTHONUNBUFFERED=1
# Compiled now, so that Master is ready within seconds of a worker first needing it.
RUN courtpiece bot --level master < /dev/null
EXPOSE 8000
CMD ["daphne", "--bind=0.0.0.0", "--port=8000", "--verbosity=0", "--ping-interval=9", "--ping-timeout=6", \
     "--websocket-max-message-size=65536", "--websocket-max-frame-size=65536", "courtpiece_site.asgi:application"]
