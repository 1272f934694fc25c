import CalDates
import CalEvents
import CalSupport

/// Places the times of one component in their zones, and notes which zones it used.
struct TimeReader {
    private let scope: ZoneScope
    private(set) var usage = ZoneUsage()
    /// The zone of `DTSTART`'s `TZID`, which floating times beside it share.
    private var startZone: Zone?

    /// Resolves every `TZID` of the component, also in lines that the model does not read: an export defines them all.
    init(_ component: Component, scope: ZoneScope, log: inout WarningLog) {
        self.scope = scope
        resolveZones(in: component, log: &log)
        if !usage.named.isEmpty {
            startZone = zone(named: component["DTSTART"]?.zoneName)
        }
    }

    /// The time of a `DTSTART`, `DTEND` or `DUE`, or of one item of an `RDATE` or `EXDATE`.
    mutating func time(of value: ParsedValue) -> EventTime? {
        value.time.map { placed($0, in: value.zoneName) }
    }

    /// One time of a single line, for those who work on lines. `text` is the line's value, or an item of it.
    mutating func time(_ text: String, of line: ContentLine) -> EventTime? {
        line.time(text).map { placed($0, in: line.zoneName) }
    }

    /// The same for a `RECURRENCE-ID`.
    func recurrenceTime(_ text: String, of line: ContentLine) -> EventTime? {
        line.time(text).map { placedIfZoned($0, in: line.zoneName) }
    }

    /// A time in its own zone or, if it floats, in that of the start or the calendar.
    mutating func placed(_ written: EventTime, in zoneName: String?) -> EventTime {
        let time = placedIfZoned(written, in: zoneName)
        guard case .floating(let wall) = time, let zone = zoneOfFloatingTimes() else { return time }
        return .zoned(wall, zone)
    }

    /// A time in its own zone. A `RECURRENCE-ID` that floats is left so, since its series may come later.
    func placedIfZoned(_ written: EventTime, in zoneName: String?) -> EventTime {
        guard case .floating(let wall) = written, let zone = zone(named: zoneName) else { return written }
        return .zoned(wall, zone)
    }

    /// The start's zone, or else the calendar's, in which case the component is noted to depend on that.
    mutating func zoneOfFloatingTimes() -> Zone? {
        if let startZone {
            return startZone
        }
        usage.floating = [scope.floating]
        return scope.floating.zone
    }

    private mutating func resolveZones(in component: Component, log: inout WarningLog) {
        for line in component.properties {
            if let name = line.zoneName {
                resolve(name, at: line.number, log: &log)
            }
        }
        for child in component.children {
            resolveZones(in: child, log: &log)
        }
    }

    private mutating func resolve(_ name: String, at line: Int, log: inout WarningLog) {
        // Past the limit the series is refused, so the rest need not be resolved.
        guard usage.named.count <= ICSLimits.zonesPerSeries else { return }
        guard !usage.named.contains(where: { $0.name == name }) else { return }

        let zone = scope.resolve(name)
        usage.named.append(ZoneReference(name: name, zone: zone))
        if zone == nil {
            // Its times float, and are never silently UTC.
            let place = scope.floating.zone.map { "in \($0.identifier)" } ?? "as floating, on the viewer's clock"
            log.add(.unknownZone, line, "unknown time zone \(name.quoted); its times are read \(place)")
        }
    }

    private func zone(named name: String?) -> Zone? {
        usage.named.first { $0.name == name }?.zone
    }
}
