import CalDates
import CalEvents
import CalSupport

/// A ``LooseTime``, or `T240000`. A fraction of a second is dropped, and a time with an offset becomes one in UTC.
enum MisspelledTime {
    static func mended(_ line: ContentLine, in surroundings: Slips.Surroundings) -> ContentLine? {
        guard !line.withValue(isPlain) else { return nil }
        if surroundings.rule != nil, let start = startOfSeries(line) {
            return start
        }

        // In UTC, a midnight that stands for a date might fall on another.
        let isAllDay = surroundings.start.flatMap { LooseTime($0.value) }.map { $0.clock == nil } ?? false
        let keepsDate = DateWithMidnight.isPossible(in: line) || (isAllDay && ContentLine.timeNames.contains(line.name))
        let items = line.value.fields(separatedBy: ",").map { item in
            item.fields(separatedBy: "/").map { respelled($0, keepsDate: keepsDate) ?? $0 }.joined(separator: "/")
        }
        let value = items.joined(separator: ",")
        // The letters of a time may have either case.
        guard value != line.value.asciiUppercased, value != line.value else { return nil }

        var mended = line.with(value: value)
        let spellings = items.map { TimeSpelling($0.fields(separatedBy: "/")[0]) }
        if spellings.allSatisfy({ $0?.isUTC == true }) {
            mended = mended.setting("TZID", to: nil)
        } else if spellings.allSatisfy({ $0?.isDate == true }), ContentLine.timeNames.contains(line.name) {
            mended = mended.setting("VALUE", to: ContentLine.Parameter(name: "VALUE", value: "DATE"))
        }
        return mended
    }

    /// One time in its standard spelling, or `nil` if it has that, or is no time.
    static func respelled(_ written: String, keepsDate: Bool = false) -> String? {
        guard !written.withBytes(isPlain), let loose = LooseTime(written) else { return nil }
        guard let clock = loose.clock, !(keepsDate && clock == "000000") else { return loose.date }
        guard let wall = Libical.time(loose.digits)?.wallTime else { return nil }
        guard let offset = loose.offset else { return spelling(of: .floating(wall)) }
        return spelling(of: .utc(WallTime(seconds: wall.seconds - offset)))
    }

    private static func spelling(of time: EventTime) -> String? {
        guard Day.supported.contains(time.wallTime.day) else { return nil }
        return ContentLine("DTSTART", time: time).value
    }

    /// A rule repeats on the clock of its start, and in UTC it might pick other days. So the offset becomes a zone.
    private static func startOfSeries(_ line: ContentLine) -> ContentLine? {
        guard line.name == "DTSTART", let loose = LooseTime(line.value), let offset = loose.offset, offset != 0,
            !DateWithMidnight.isPossible(in: line)
        else { return nil }

        let start = line.with(value: respelled(loose.digits) ?? loose.digits)
        guard line.zoneName == nil else { return start }
        return start.setting("TZID", to: ContentLine.Parameter("TZID", text: Zone(secondsFromUTC: offset).identifier))
    }

    private static func isPlain(_ value: ByteView) -> Bool {
        let hourStart = "YYYYMMDDT".utf8.count
        let isHour24 = value.count > hourStart + 1 && value[hourStart] == "2" && value[hourStart + 1] == "4"
        return !isHour24 && TimeSpelling.isStrict(value)
    }
}
