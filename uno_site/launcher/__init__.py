"""What `manage.py up` is made of: finding, starting and watching PostgreSQL and the site's processes."""


class LaunchError(Exception):
    """Something that the host must put right. Its message is shown as it is, with no traceback."""
