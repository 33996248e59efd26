"""Private. The model seam, and the default network behind it."""
