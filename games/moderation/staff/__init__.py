"""The admin site: its lists, pages and forms."""
