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
    package func busyPeriods(in viewer: Zone) throws(ICSError) -> [BusyPeriod] {
        try availabilities(in: viewer).flatMap(\.busy).map { BusyPeriod($0, calendar: calendar) }
    }

    /// One for each `VFREEBUSY`.
    ///
    /// - Throws: ``ICSError`` for a period that cannot be read, which must not pass for free time.
    func availabilities(in viewer: Zone) throws(ICSError) -> [Availability] {
        var found: [Availability] = []
        for other in item.others where other.slot.hasPrefix("VFREEBUSY:") {
            let component = Component(understanding: other.source.bytes)
            var ignored = WarningLog()
            var times = TimeReader(component, scope: ZoneScope(other.source.usage), log: &ignored)

            let values = ComponentParser.parse(component.properties, of: component.name) { line in
                line.name == "FREEBUSY" && line["FBTYPE"]?.asciiUppercased != "FREE" ? .periodList : nil
            }
            var busy: [DateInterval] = []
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
                busy.append(DateInterval(start: start.date(for: viewer), duration: length))
            }

            func date(_ name: String) -> Date? {
                component[name].flatMap { times.time($0.value, of: $0) }?.date(for: viewer)
            }
            let start = date("DTSTART") ?? .distantPast
            let known = DateInterval(start: start, end: max(start, date("DTEND") ?? .distantFuture))
            let person = component["ATTENDEE"] ?? component["ORGANIZER"]
            found.append(Availability(person?.addressKey ?? "", known: [known], busy: busy))
        }
        return found
    }
}

extension Availability {
    /// A published `VFREEBUSY` for each known stretch. Its organizer is the `name`, if that is a mail address.
    public func icsText(now: Date) -> String {
        let organizer = (try? Participant(parsing: name)).map { [ContentLine("ORGANIZER", participant: $0)] } ?? []
        let components = known.map { interval in
            let periods = busy.compactMap(interval.intersection).filter { $0.duration > 0 }.map { period in
                let ends = [period.start, period.end].map { ContentLine("DTSTART", date: $0).value }
                return ContentLine("FREEBUSY", [], value: ends.joined(separator: "/"))
            }
            return Component.freeBusy(during: interval, now: now, with: organizer + periods)
        }
        return CalendarText(method: "PUBLISH", components)
            .text(zones: ZoneDatabase())
    }

    /// The request with which a server is asked when people are busy (RFC 6638, section 5).
    package static func request(
        from organizer: String, for addresses: [String], during interval: DateInterval, now: Date
    )
        -> String
    {
        func line(_ name: String, _ address: String) -> ContentLine {
            ContentLine(name, participant: Participant(address: address)).setting("PARTSTAT", to: nil)
        }
        let people = [line("ORGANIZER", organizer)] + addresses.map { line("ATTENDEE", $0) }
        return CalendarText(method: "REQUEST", [.freeBusy(during: interval, now: now, with: people)])
            .text(zones: ZoneDatabase())
    }
}

extension Component {
    fileprivate static func freeBusy(during interval: DateInterval, now: Date, with lines: [ContentLine]) -> Component {
        var component = Component(name: "VFREEBUSY")
        component.properties = [
            ContentLine("UID", text: UUID().uuidString), ContentLine("DTSTAMP", date: now),
            ContentLine("DTSTART", date: interval.start), ContentLine("DTEND", date: interval.end),
        ]
        component.properties += lines
        return component
    }
}

extension CalendarText {
    /// For components that name no zone.
    fileprivate init(method: String, _ components: [Component]) {
        self.init(method: method)
        for component in components {
            add(SourceText(component.text, usage: ZoneUsage()), on: Day.supported)
        }
    }
}
