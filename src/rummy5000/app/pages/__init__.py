"""What every page is made with: templates, the scripts' words, the manifest and QR codes."""
