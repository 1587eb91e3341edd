"""The practice screen: what is due, and all that there is to practise."""
