"""The log measured as a bipartite graph."""
