"""Django's PostgreSQL backend, changed to get over a server that has restarted or stopped answering."""
