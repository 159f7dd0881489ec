"""The proof of a big game, a part at a time. `proof.ProofByParts` is the way in."""
