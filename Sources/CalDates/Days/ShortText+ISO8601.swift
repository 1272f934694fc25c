import CalSupport

/// Days, times and offsets as ISO 8601 writes them.
extension ShortText {
    mutating func put(_ day: Day) {
        let date = day.components
        put(date.year, paddedTo: 4)
        put("-")
        put(date.month, paddedTo: 2)
        put("-")
        put(date.day, paddedTo: 2)
    }

    mutating func put(_ time: WallTime) {
        put(time.day)
        put("T")
        put(hourAndMinuteOf: time)
        put(":")
        put(time.second, paddedTo: 2)
    }

    mutating func put(hourAndMinuteOf time: WallTime) {
        put(time.hour, paddedTo: 2)
        put(":")
        put(time.minute, paddedTo: 2)
    }

    /// `+02:00`, with seconds only if there are any.
    mutating func put(offset: Int) {
        let clock = WallTime(seconds: abs(offset))
        put(offset < 0 ? "-" : "+")
        put(hourAndMinuteOf: clock)
        if clock.second != 0 {
            put(":")
            put(clock.second, paddedTo: 2)
        }
    }
}
