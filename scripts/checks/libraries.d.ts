// What the table's scripts use of the vendored libraries, which are loaded as globals.

interface SocketWrapper {
  send(message: string): void;
  reconnect(): void;
}

declare const htmx: {
  config: { wsReconnectDelay: (retries: number) => number };
  createWebSocket: (url: string) => WebSocket;
  trigger(element: Element, event: string): void;
};

declare const Idiomorph: {
  defaults: { callbacks: { beforeAttributeUpdated: (name: string) => boolean } };
  morph(element: Element, html: string): void;
};

interface HTMLElementEventMap {
  "htmx:wsOpen": CustomEvent<{ socketWrapper: SocketWrapper }>;
  "htmx:wsClose": CustomEvent<{ socketWrapper: SocketWrapper; event: CloseEvent }>;
  "htmx:wsAfterMessage": CustomEvent<{ message: string }>;
  "htmx:wsConfigSend": CustomEvent<{ triggeringEvent: SubmitEvent; messageBody?: string }>;
}

interface InstallPrompt extends Event {
  prompt(): void;
}

interface Window {
  installPrompt?: InstallPrompt;
}
