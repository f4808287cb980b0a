# Presses keys in the presenter, and follows it by its window's title.
set -eu
"$1" present --device cpu &
presenter=$!
trap 'kill $presenter 2>/dev/null || true' EXIT
window=$(timeout 120 xdotool search --sync --onlyvisible --name '^passlens: ')

await() {
    for _ in $(seq 1200); do
        [[ $(xdotool getwindowname "$window") == *$1* ]] && return
        sleep 0.1
    done
    echo "waited for '$1', but the title is: $(xdotool getwindowname "$window")"
    exit 1
}
press() {
    xdotool key --delay 40 "${@:2}"
    await "$1"
}

await Lessons
press '4.1 Three calls in one kernel – Predict' Down Down Down Return
press '4.1*Wrong*line' Next
press 'A lucky device – Predict' Right
press 'lucky device*only by luck' Right
press 'lucky device*Wrong' s
press 'Three launches*Right*no fault' Next Next
press 'Three launches – Predict' Prior
press 'Black screen' period
press 'Three launches' b
press '4.1 Three calls in one kernel – Predict' r

# The notes have a window of their own, and a clicker works from there too.
xdotool key t
notes=$(timeout 120 xdotool search --sync --onlyvisible --name "^Teacher's notes")
xdotool windowfocus --sync "$notes"
xdotool key Next
await '4.1*Three calls in one kernel – [!P]'
xdotool key t
while xdotool search --name "^Teacher's notes" >/dev/null 2>&1; do sleep 0.1; done
xdotool windowfocus --sync "$window"

# A student mends the tile with no barrier: wrongly at first.
press '6.2*Wrong' m Down Down Right Return Right
press '6.2*Editing' e
xdotool key --delay 150 ctrl+Home Down Down Down Down Down Down Down Down Down Down Down
xdotool type 'barrier(0x'
await 'does not compile'
xdotool key --delay 150 BackSpace BackSpace
xdotool type 'CLK_LOCAL_MEM_FENCE);'
await 'Right*no fault'
press 'barrier – Right*no fault' Escape
press '6.2*Wrong' r Right

press '1.1*Equal' m Up Up Up Up Up Return Right
press Keys question
press '1.1*Equal' z z space space w v Tab Tab plus
xdotool key ctrl+q
wait $presenter
echo "ended by its key"
