"""The Socket.IO handlers, and the delivery of their messages: after the flush, and across workers."""
