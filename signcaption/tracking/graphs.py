"""Two parts of MediaPipe's Holistic graph, each able to run without the other."""

import numpy as np
from numpy.typing import NDArray

from signcaption.tracking.install_path import make_models_reachable
from signcaption.tracking.landmarks import Floats

Pixels = NDArray[np.uint8]

_HAND_GRAPH = """
input_stream: "image"
input_stream: "pose_hand"
output_stream: "hand"
node {
  calculator: "HandLandmarksFromPoseCpu"
  input_stream: "IMAGE:image"
  input_stream: "HAND_LANDMARKS_FROM_POSE:pose_hand"
  output_stream: "HAND_LANDMARKS:hand"
}
"""


class PoseGraph:
    def __init__(self) -> None:
        # Imported here because it takes a second, and the picture must start before that.
        from mediapipe.python.solutions.pose import Pose

        make_models_reachable()
        self._graph = Pose()

    def find(self, rgb: Pixels) -> Floats | None:
        """33 × 4: x, y, z and visibility."""
        found = self._graph.process(rgb).pose_landmarks
        if not found:
            return None
        return np.array([(one.x, one.y, one.z, one.visibility) for one in found.landmark], np.float32)

    def close(self) -> None:
        self._graph.close()


class HandGraph:
    """Follows one hand, given a rough idea of where it is."""

    def __init__(self) -> None:
        from google.protobuf import text_format
        from mediapipe.framework.calculator_pb2 import CalculatorGraphConfig
        from mediapipe.framework.formats.landmark_pb2 import NormalizedLandmarkList
        from mediapipe.python.solution_base import SolutionBase

        make_models_reachable()
        self._graph = SolutionBase(graph_config=text_format.Parse(_HAND_GRAPH, CalculatorGraphConfig()))
        self._point_list = NormalizedLandmarkList

    def find(self, rgb: Pixels, pose_hand: Floats) -> Floats | None:
        """21 × 3, given the pose's rows for the wrist, little finger and index finger."""
        hint = self._point_list()
        for x, y, z, visibility in pose_hand.tolist():
            hint.landmark.add(x=x, y=y, z=z, visibility=visibility)
        found = self._graph.process({"image": rgb, "pose_hand": hint}).hand
        return np.array([(one.x, one.y, one.z) for one in found.landmark], np.float32) if found else None

    def close(self) -> None:
        self._graph.close()
