"""Carrying a recording's sound into its captioned copy."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import av
from av.container import OutputContainer
from av.filter import Graph

from signcaption.errors import SignCaptionError
from signcaption.video.container import CLOCK_RESTART_SECONDS, open_video

Packet: TypeAlias = "av.Packet[Any]"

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
        if self._input.streams.audio and not streams:
            self.close()
            raise self._unreadable()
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

    def _read(self, streams: list[av.AudioStream]) -> Iterator[Packet]:
        try:
            for packet in _on_one_clock(self._input.demux(streams)) if streams else ():
                yield from self._tracks[packet.stream.index].convert(packet)
        except av.FFmpegError as error:
            raise self._unreadable() from error

    def _unreadable(self) -> SignCaptionError:
        return SignCaptionError(
            f"Cannot read the sound of {self._source}. Export the video again, or write subtitles instead."
        )


def _on_one_clock(packets: Iterator[Packet]) -> Iterator[Packet]:
    """Carries on counting where recordings were joined end to end, as the reader does for pictures."""
    shifts: Counter[int] = Counter()
    ends: dict[int, int] = {}
    for packet in packets:
        if packet.pts is not None and packet.time_base:
            track = packet.stream.index
            step_back = ends.get(track, packet.pts) - (packet.pts + shifts[track])
            if step_back * packet.time_base > CLOCK_RESTART_SECONDS:
                shifts[track] += step_back
            packet.pts = packet.dts = packet.pts + shifts[track]
            ends[track] = packet.pts + (packet.duration or 0)
        yield packet


class _Copied:
    """AAC plays everywhere, so it passes through untouched."""

    def __init__(self, source: av.AudioStream, origin: float, output: OutputContainer) -> None:
        self._stream = output.add_stream_from_template(source)
        self._shift = round(origin / (source.time_base or 1))
        self._last: int | None = None

    def convert(self, packet: Packet) -> Iterator[Packet]:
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
        self._origin = origin
        self._graph: Graph | None = None

    def convert(self, packet: Packet) -> Iterator[Packet]:
        for samples in self._source.decode(packet):
            yield from self._encode(samples)
        # Demuxing ends with an empty packet for each stream.
        if not packet.size:
            yield from self._encode(None)
            yield from self._stream.encode(None)

    def _encode(self, samples: av.AudioFrame | None) -> Iterator[Packet]:
        if self._graph is None:
            if samples is None:
                return
            self._graph = self._filters_for(samples)
        self._graph.push(samples)
        while True:
            try:
                filtered = self._graph.pull()
            except (av.BlockingIOError, av.EOFError):
                return
            assert isinstance(filtered, av.AudioFrame)
            yield from self._stream.encode(filtered)

    def _filters_for(self, first: av.AudioFrame) -> Graph:
        """Built from decoded sound, because a header may promise another sample format."""
        graph = Graph()
        graph.link_nodes(
            graph.add_abuffer(
                sample_rate=first.sample_rate,
                format=first.format,
                layout=first.layout,
                time_base=self._source.time_base,
            ),
            graph.add("asetpts", f"PTS-({self._origin:.6f})/TB"),
            # Fills a late start and any gaps with silence, which keeps the sound in step.
            graph.add("aresample", "async=1:first_pts=0"),
            graph.add("aformat", f"sample_fmts=fltp:sample_rates={SAMPLE_RATE_HZ}:channel_layouts=stereo"),
            graph.add("abuffersink"),
        ).configure()
        return graph
