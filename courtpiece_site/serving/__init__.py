"""What a server process needs around Django: proxies, middleware, limits on bodies, and running all in one."""
