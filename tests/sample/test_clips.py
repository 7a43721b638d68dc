import av
import numpy as np
import pytest

from homestraight.sample.games_programme import CLIP_S, SPORTS
from homestraight.sample.site import CLIPS

each_sport = pytest.mark.parametrize("sport", SPORTS, ids=lambda sport: sport.slug)


def test_the_clips_stay_small():
    assert sum(path.stat().st_size for path in CLIPS.glob("*.mp4")) <= 6_000_000


@each_sport
def test_a_clip_starts_at_once_and_seeks_quickly(sport):
    path = CLIPS / f"{sport.slug}.mp4"
    data = path.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(path) as file:
        video = file.streams.video[0]
        assert (video.name, video.pix_fmt, video.width, video.height) == (
            "h264",
            "yuv420p",
            960,
            540,
        )
        assert (video.average_rate, video.frames) == (25, 25 * CLIP_S)
        keys = [packet.pts * video.time_base for packet in file.demux(video) if packet.is_keyframe]
        assert keys == list(range(0, CLIP_S, 2))


@each_sport
def test_the_crowd_is_soft_and_cheers_when_the_feed_says(sport):
    with av.open(CLIPS / f"{sport.slug}.mp4") as file:
        audio = file.streams.audio[0]
        assert audio.name == "aac"
        sound = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio)])
        loudness = sound[: CLIP_S * audio.rate].reshape(CLIP_S, -1).std(axis=1)
    assert np.abs(sound).max() < 0.5
    assert all(loudness[moment.at_s] > 1.3 * loudness[1] > 0 for moment in sport.moments)
