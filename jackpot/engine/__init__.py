"""The rules. Nothing outside this package knows one."""
