# shellcheck shell=sh
# Chooses the JVM's flags for a command line. Both launchers read this file.

# Whether the last of these words is a photo, and all the files that they name for reading hold 512 kB at most.
few_photos() {
  last=
  for word; do
    shift
    [ "$last" = --overlay ] || [ ! -e "${word#--gallery=}" ] || set -- "$@" "${word#--gallery=}"
    last=$word
  done
  case $last in
  *.jpg | *.jpeg | *.JPG | *.png | *.bmp | *.pgm | *.tif | *.tiff) [ -f "$last" ] || return 1 ;;
  *) return 1 ;;
  esac
  [ "$(du -ckL -- "$@" 2>/dev/null | tail -n 1 | cut -f 1)" -le 512 ] 2>/dev/null
}

# From Java 24 on, the JVM otherwise warns when Kafka uses sun.misc.Unsafe.
tuning='-Dsun.misc.unsafe.memory.access=allow -XX:+IgnoreUnrecognizedVMOptions'
# With less inlining the compiler takes half as much from the work, and its code is as fast.
tuning="$tuning -XX:FreqInlineSize=100 -XX:InlineSmallCode=1000"
brief=
if [ "${1:-}" = serve ]; then
  # What runs once for each part is then compiled within the warm-up.
  tuning="$tuning -XX:Tier3InvocationThreshold=50 -XX:Tier3MinInvocationThreshold=20 -XX:Tier3CompileThreshold=500"
elif [ "${1:-}" = match ] && few_photos "$@"; then
  # It ends before the optimising compiler pays, so the quick one works alone, with less inlining and sooner on loops.
  tuning="$tuning -XX:TieredStopAtLevel=1 -XX:C1MaxInlineSize=15 -XX:C1MaxInlineLevel=3 -XX:Tier3BackEdgeThreshold=5000"
  # shellcheck disable=SC2034 # For the launcher.
  brief=true
fi
