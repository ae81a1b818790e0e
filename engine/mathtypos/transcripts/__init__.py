"""Reviewing model transcripts. Nothing here is public: use `mathtypos review` or `mathtypos.training`.

files -> readers -> batches of rows -> shapes -> passages -> reviewing -> results -> summary, page, splits
"""
