import CalDates
import CalEvents
import CalSupport

/// Reads the times of one component in their zones, and notes what those meanings rest on.
struct TimeReader {
    private let scope: ZoneScope
    private(set) var usage: ZoneUsage = ZoneUsage()
    /// The zone of `DTSTART`'s `TZID`, which floating times beside it share.
    private(set) var startZone: Zone?

    init(_ component: Component, scope: ZoneScope, log: inout WarningLog) {
        self.scope = scope
        component.forEachProperty { line in
            guard !line.parameters.isEmpty, let name = line.zoneName, usage.named.count <= ICSLimits.zonesPerSeries,
                !usage.named.contains(where: { $0.name == name })
            else { return }
            let zone = scope.resolve(name)
            usage.named.append(ZoneReference(name: name, zone: zone))
            guard zone == nil else { return }
            let place = scope.floating.zone.map { "in \($0.identifier)" } ?? "as floating, on the viewer's clock"
            log.add(.unknownZone, line.number, "unknown time zone \(name.quoted); its times are read \(place)")
        }
        startZone = component["DTSTART"].flatMap(zone(of:))
    }

    /// A `DTSTART`, `DTEND`, `DUE`, or one item of an `RDATE` or `EXDATE`.
    mutating func time(_ text: String, of line: ContentLine) -> EventTime? {
        guard let time = recurrenceTime(text, of: line) else { return nil }
        guard case .floating(let wall) = time else { return time }
        return (startZone ?? floatingZone()).map { .zoned(wall, $0) } ?? time
    }

    /// A `RECURRENCE-ID`. One that floats is left so, since it is in the zone of a series that may come later.
    func recurrenceTime(_ text: String, of line: ContentLine) -> EventTime? {
        guard let time = Libical.time(text) else { return nil }
        if line.parameters.isEmpty || time.isAllDay { return time }
        if time.wallTime.secondOfDay == 0, line["VALUE"]?.asciiUppercased == "DATE" {
            return .allDay(time.wallTime.day)
        }
        return time.zone == nil ? zone(of: line).map { .zoned(time.wallTime, $0) } ?? time : time
    }

    /// The calendar's zone for floating times, noting that the component depends on it.
    mutating func floatingZone() -> Zone? {
        usage.floating = [scope.floating]
        return scope.floating.zone
    }

    private func zone(of line: ContentLine) -> Zone? {
        line.zoneName.flatMap { name in usage.named.first { $0.name == name }?.zone }
    }
}
