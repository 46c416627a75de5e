"""Settings for the Superset that run_superset.py starts: one user, on one machine."""

import os

SECRET_KEY = os.environ["SUPERSET_SECRET_KEY"]

# Superset's own policy lets its pages load a tracking pixel. This one allows no other host.
TALISMAN_ENABLED = True
TALISMAN_CONFIG = {
    "force_https": False,
    "session_cookie_secure": False,
    "content_security_policy": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "blob:", "data:"],
        "script-src": ["'self'", "'unsafe-inline'", "'unsafe-eval'"],
        "style-src": ["'self'", "'unsafe-inline'"],
        "worker-src": ["'self'", "blob:"],
    },
}
