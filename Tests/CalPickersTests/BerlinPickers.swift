import CalDates
import CalPickers
import Foundation
import TestSupport
import Testing

/// Makes dates and pickers in a zone that has daylight saving.
struct BerlinPickers {
    let zone: Zone

    init() throws {
        zone = try Fixtures.zone("Europe/Berlin")
    }

    /// The instant of `2014-09-02T21:05`, or noon on `2014-09-02`.
    func date(_ text: String) throws -> Date {
        var fullText = text
        if !text.contains("T") {
            fullText += "T12:00"
        }

        let time = try #require(WallTime(fullText + ":00"))
        return zone.date(at: time)
    }

    func picker(
        _ mode: DateWheels.Mode, _ text: String = "2014-01-31", locale: String = "C",
        system: CalendarSystem = .gregorian, interval: Int = 1
    ) throws -> DateWheels {
        DateWheels(
            mode, date: try date(text), zone: zone, locale: CalendarLocale(identifier: locale), system: system,
            minuteInterval: interval)
    }
}
