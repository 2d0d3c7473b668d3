"""Carrying a recording's sound into its captioned copy."""

from collections.abc import Iterator
from pathlib import Path

import av
from av.container import OutputContainer
from av.filter import Graph

from signcaption.errors import SignCaptionError
from signcaption.video.container import open_video

SAMPLE_RATE_HZ = 48_000
BITS_PER_SECOND = 192_000


class Soundtrack:
    """Every audio track of `source`, moved so that `origin` on its clock becomes time 0."""

    def __init__(self, source: Path, origin: float, output: OutputContainer) -> None:
        self._source = source
        self._output = output
        self._input = open_video(source)
        # Phones add tracks that FFmpeg cannot decode, such as spatial audio, beside an ordinary one.
        streams = [stream for stream in self._input.streams.audio if stream.codec_context is not None]
        self._tracks = {
            stream.index: (_Copied if stream.codec_context.name == "aac" else _Encoded)(
                stream, origin, output
            )
            for stream in streams
        }
        self._packets = self._read(streams)
        self._reached = 0.0

    def advance(self, time: float) -> None:
        """Writes the sound up to this time, so that it lies beside its pictures in the file."""
        while self._reached <= time and (packet := next(self._packets, None)) is not None:
            if packet.pts is not None and packet.time_base:
                self._reached = float(packet.pts * packet.time_base)
            self._output.mux(packet)

    def close(self) -> None:
        self._input.close()

    def _read(self, streams: list[av.AudioStream]) -> Iterator[av.Packet]:
        try:
            for packet in self._input.demux(streams) if streams else ():
                yield from self._tracks[packet.stream.index].convert(packet)
        except av.FFmpegError as error:
            raise SignCaptionError(
                f"The sound of {self._source} is damaged. Export the video again, or write subtitles instead."
            ) from error


class _Copied:
    """AAC plays everywhere, so it passes through untouched."""

    def __init__(self, source: av.AudioStream, origin: float, output: OutputContainer) -> None:
        self._stream = output.add_stream_from_template(source)
        self._shift = round(origin / (source.time_base or 1))
        self._last: int | None = None

    def convert(self, packet: av.Packet) -> Iterator[av.Packet]:
        # A muxer refuses packets that do not move forward.
        if packet.pts is not None and (self._last is None or packet.pts > self._last):
            self._last = packet.pts
            packet.pts = packet.dts = packet.pts - self._shift
            packet.stream = self._stream
            yield packet


class _Encoded:
    """Anything else becomes stereo AAC."""

    def __init__(self, source: av.AudioStream, origin: float, output: OutputContainer) -> None:
        self._source = source
        self._stream = output.add_stream("aac", rate=SAMPLE_RATE_HZ, layout="stereo")
        self._stream.bit_rate = BITS_PER_SECOND
        self._graph = Graph()
        self._graph.link_nodes(
            self._graph.add_abuffer(template=source),
            self._graph.add("asetpts", f"PTS-({origin:.6f})/TB"),
            # Fills a late start and any gaps with silence, which keeps the sound in step.
            self._graph.add("aresample", "async=1:first_pts=0"),
            self._graph.add(
                "aformat", f"sample_fmts=fltp:sample_rates={SAMPLE_RATE_HZ}:channel_layouts=stereo"
            ),
            self._graph.add("abuffersink"),
        ).configure()

    def convert(self, packet: av.Packet) -> Iterator[av.Packet]:
        for samples in self._source.decode(packet):
            yield from self._encode(samples)
        # Demuxing ends with an empty packet for each stream.
        if not packet.size:
            yield from self._encode(None)
            yield from self._stream.encode(None)

    def _encode(self, samples: av.AudioFrame | None) -> Iterator[av.Packet]:
        self._graph.push(samples)
        while True:
            try:
                filtered = self._graph.pull()
            except (av.BlockingIOError, av.EOFError):
                return
            assert isinstance(filtered, av.AudioFrame)
            yield from self._stream.encode(filtered)
