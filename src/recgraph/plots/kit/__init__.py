"""What the figures share: the house style, marks, labels and rendering. It knows no logs and no models."""
