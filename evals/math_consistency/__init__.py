"""`verify_arithmetic` on model-labelled snippets of reasoning, and the two kernels against each other."""
