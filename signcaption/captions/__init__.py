"""Words to lines, pixels and subtitles."""
