"""How fixtures/lifelike.npz is made. Nothing here runs in a draft."""
