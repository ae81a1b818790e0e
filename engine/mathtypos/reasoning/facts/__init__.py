"""Claims about numbers that are made in words: "91 is prime", "the sum of 3 and 4 is 8".

`excerpts` reads the sentence around a cue, `edges` finds whether a claim is all of its clause, and
`stance` whether the author asserts it. The other modules each know one family of claims.
"""
