import CalDates
import CalEvents
import CalSupport
import Foundation

extension Component {
    var isFreeBusy: Bool { name == "VFREEBUSY" }

    /// What tells the `VFREEBUSY`s of one `UID` apart: several people answer one request, each for some stretches of time.
    var freeBusyKey: String {
        ["ORGANIZER", "ATTENDEE", "DTSTART"].map { self[$0]?.value ?? "" }.joined(separator: " ")
    }
}

extension HeldItem {
    /// - Throws: ``ICSError`` for a period that cannot be read, which must not pass for free time.
    package func busyPeriods(in viewer: Zone) throws(ICSError) -> [BusyPeriod] {
        var periods: [BusyPeriod] = []
        for other in item.others where other.slot.hasPrefix("VFREEBUSY:") {
            let component = Component(understanding: other.source.bytes)
            var ignored = WarningLog()
            var times = TimeReader(component, scope: ZoneScope(other.source.usage), log: &ignored)

            let values = ComponentParser.parse(component.properties, of: component.name) { line in
                line.name == "FREEBUSY" && line["FBTYPE"]?.asciiUppercased != "FREE" ? .periodList : nil
            }
            for value in values {
                guard let period = value.period else {
                    let text = (value.unreadable ?? value.line.value).quoted
                    throw ICSError(
                        .incomplete, "cannot read \(text) in FREEBUSY, so free time is unknown; correct that line")
                }

                var end = period.end
                if case .time(let time) = end {
                    end = .time(times.placed(time, in: value.zoneName))
                }
                let start = times.placed(period.start, in: value.zoneName)
                let length = TimeInterval(start.length(until: end, viewer: viewer).nominalSeconds)
                periods.append(
                    BusyPeriod(DateInterval(start: start.date(for: viewer), duration: length), calendar: calendar))
            }
        }
        return periods
    }
}
