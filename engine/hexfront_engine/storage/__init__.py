"""The TinyDB files: safe writing, the journal of orders, backups and the saves folder."""
