"""The pocket edition's content security policy. A <meta> cannot hold all that a header can."""

# The server's policy, but for WebAssembly and the shell's frame. To WebKit, a download from
# that frame is a navigation of it, to a blob.
PAGE_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
    "frame-src 'self' blob:; object-src 'none'; form-action 'self'; base-uri 'none'"
)
POLICY = f"{PAGE_POLICY}; frame-ancestors 'self'"
