"""What a host needs: the site's name and its own pages, backups, and how the site is doing."""
