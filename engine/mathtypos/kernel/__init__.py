"""Reads text into trees, settles what it cheaply can, and hands the rest to the rules.

Each module here that has a namesake in `engine/rust/src` is that file's specification.
"""
