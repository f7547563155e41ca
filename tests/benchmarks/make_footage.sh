#!/usr/bin/env bash
# Makes the benchmarks' videos in the given folder, from real footage: 56 s of 1080p at 59.94 fps
# and 25 Mb/s, with B-frames and a keyframe every 30 or 300 frames, and an hour of the first (11 GB).
# The sound is a short beep at the start of every second.
set -euo pipefail
source_folder=$(cd "$(dirname "$0")/../../../shared/data/video/epic_wall" && pwd)
mkdir -p "$1"
cd "$1"

inputs=()
for file in "$source_folder"/*.mp4; do inputs+=(-i "$file"); done
for keyframes in 30 300; do
    [ -f "gop$keyframes.mp4" ] && continue
    ffmpeg -v error -y "${inputs[@]}" \
        -f lavfi -i 'aevalsrc=0.8*sin(2*PI*1000*t)*lt(mod(t\,1)\,0.05):s=48000:d=56' \
        -filter_complex 'concat=n=4,scale=1920:1080,fps=60000/1001,noise=alls=6:allf=t[v]' \
        -map '[v]' -map 4:a -c:v libx264 -preset veryfast -b:v 25M -maxrate 30M -bufsize 50M -bf 3 \
        -g "$keyframes" -sc_threshold 0 -pix_fmt yuv420p -c:a aac unfinished.mp4
    mv unfinished.mp4 "gop$keyframes.mp4"
done
if [ ! -f hour.mp4 ]; then
    ffmpeg -v error -y -stream_loop 64 -i gop30.mp4 -c copy unfinished.mp4
    mv unfinished.mp4 hour.mp4
fi
