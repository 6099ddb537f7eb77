"""What every front end yields and every rule reads. Nothing here parses or touches the disk.

What a page has thousands of is a msgspec `Struct`, which is made several times faster than a dataclass.
"""
