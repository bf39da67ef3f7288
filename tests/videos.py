"""Small videos of flat colours."""

import av
from PIL import Image

COLOURS = [(220, 30, 30), (30, 200, 30), (30, 30, 220), (230, 230, 40)]


def make_video(path, colours=COLOURS, seconds=2, size=(96, 64), codec="h264", turn=0, **tags):
    """Each colour lasts so many seconds, and has a white corner at its top left."""
    path.parent.mkdir(parents=True, exist_ok=True)
    options = {"movflags": "use_metadata_tags"} if path.suffix.lower() in (".mov", ".mp4") else {}
    with av.open(str(path), "w", options=options) as video:
        video.metadata.update(tags)
        stream = video.add_stream(codec, rate=25, options={"g": "12"})
        encoder = stream.codec_context
        encoder.width, encoder.height, encoder.pix_fmt = *size, "yuv420p"
        for colour in colours:
            image = Image.new("RGB", size, colour)
            image.paste("white", (0, 0, 16, 16))
            for _ in range(round(25 * seconds)):
                video.mux(stream.encode(av.VideoFrame.from_image(image)))
        video.mux(stream.encode())
    if turn:  # As a phone held upright notes it: in the track's matrix.
        content = bytearray(path.read_bytes())
        at = content.rindex(b"tkhd") + 44
        content[at : at + 20] = bytes.fromhex("00000000 00010000 00000000 ffff0000 00000000")
        path.write_bytes(content)
    return path
