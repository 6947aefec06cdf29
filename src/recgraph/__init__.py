"""Turn a user-item log into an article on what its shape will do to your recommendations."""
