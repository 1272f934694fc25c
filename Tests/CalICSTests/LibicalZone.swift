import CLibical
import CalDates
import Testing

/// The first `VTIMEZONE` of an export, as libical reads it.
final class LibicalZone {
    private let zone: OpaquePointer?

    init(inExport text: String) throws {
        calkit_set_up()
        let calendar = try #require(icalparser_parse_string(text))
        defer { icalcomponent_free(calendar) }

        let definition = try #require(icalcomponent_get_first_component(calendar, ICAL_VTIMEZONE_COMPONENT))
        icalcomponent_remove_component(calendar, definition)
        zone = icaltimezone_new()
        icaltimezone_set_component(zone, definition)
    }

    deinit {
        icaltimezone_free(zone, 1)
    }

    func offset(at instant: Instant) -> Int {
        var time = Self.time(at: instant)
        return Int(icaltimezone_get_utc_offset_of_utc_time(zone, &time, nil))
    }

    func isDaylight(at instant: Instant) -> Bool {
        var time = Self.time(at: instant)
        var isDaylight: Int32 = 0
        icaltimezone_get_utc_offset_of_utc_time(zone, &time, &isDaylight)
        return isDaylight != 0
    }

    private static func time(at instant: Instant) -> icaltimetype {
        icaltime_from_timet_with_zone(instant.seconds, 0, nil)
    }
}
