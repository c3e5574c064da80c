"""`mmcli reproduce`: the machinery of a sweep, and a module for each experiment."""
