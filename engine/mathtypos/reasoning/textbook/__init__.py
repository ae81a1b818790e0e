"""What the rules on matrices, calculus, closed forms and brackets share."""
