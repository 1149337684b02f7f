"""The site with no network: the service worker, and the pages that it keeps."""
