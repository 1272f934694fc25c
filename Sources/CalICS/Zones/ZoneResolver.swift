import CalDates
import CalEvents
import CalSupport
import Synchronization

/// Decides what a `TZID` means: an IANA name first, then the file's own definition, then whatever else names a zone.
final class ZoneResolver: Sendable {
    /// As in `America/Argentina/Salta`.
    private static let maxPartsOfIANAName = 3

    private let database: ZoneDatabase
    private let labels = TranslatedLabels()
    private let ianaZones = ZoneCache<String>()
    private let undefinedZones = ZoneCache<String>()
    /// By the text of the definition, since each file of a folder repeats the same ones.
    private let definedZones = ZoneCache<[UInt8]>()

    init(database: ZoneDatabase) {
        self.database = database
    }

    /// The scope of one `VCALENDAR`, given the text of the `VTIMEZONE` for a name.
    func scope(floatingIn defaultName: String?, definition: @escaping @Sendable (String) -> [UInt8]?) -> ZoneScope {
        let known = ZoneCache<String>()
        let resolve: @Sendable (String) -> Zone? = { name in
            known.zone(for: name) { self.zone(named: name, definition: definition(name)) }
        }

        guard let defaultName, let zone = resolve(defaultName) else {
            return ZoneScope(floating: .viewer, resolve: resolve)
        }
        return ZoneScope(floating: ZoneReference(name: defaultName, zone: zone), resolve: resolve)
    }

    /// The IANA zone that `name` is or ends in, as `/mozilla.org/20050126_1/America/New_York` does.
    func ianaZone(named name: String) -> Zone? {
        ianaZones.zone(for: name) {
            Self.endings(of: name).lazy.compactMap(self.zone(exactlyNamed:)).first
        }
    }

    func zone(named name: String, definition: [UInt8]?) -> Zone? {
        let defined = { definition.flatMap { self.zone(named: name, definedBy: $0) } }
        guard let known = ianaZone(named: name) else {
            return defined() ?? undefinedZones.zone(for: name) { zone(looselyNamed: name) }
        }

        // Producers name a zone by its abbreviation in winter, such as GMT or EST, and define it with summer time.
        let isAbbreviation = name.utf8.allSatisfy { $0.isLetter && $0 == $0.uppercased } || name.hasPrefix("Etc/")
        guard isAbbreviation, let own = defined() else { return known }

        let (ownOffsets, knownOffsets) = (Self.recentOffsets(of: own), Self.recentOffsets(of: known))
        let isOtherZone = (ownOffsets.count > 1 && knownOffsets.count == 1) || ownOffsets.isDisjoint(with: knownOffsets)
        return isOtherZone ? own : known
    }

    private static func recentOffsets(of zone: Zone) -> Set<Int> {
        let days = (2000...2040).flatMap { [Day($0, 1, 15), Day($0, 7, 15)] }
        return Set(days.map { zone.offset(at: Zone.utc.start(of: $0)) })
    }

    /// The longest first.
    private static func endings(of name: String) -> [String] {
        let parts = name.trimmed.split(separator: "/", omittingEmptySubsequences: false).suffix(maxPartsOfIANAName)
        return parts.indices.map { parts[$0...].joined(separator: "/") }
    }

    private func zone(exactlyNamed name: String) -> Zone? {
        guard let zone = database.find(name), zone.identifier == name else { return nil }
        return zone
    }

    private func zone(looselyNamed name: String) -> Zone? {
        if let zone = WindowsZones.identifier(for: name).flatMap(database.find) {
            return zone
        }
        guard let offset = OffsetName(name) else { return nearlyIANAZone(named: name) }
        guard !offset.label.isEmpty else { return Zone(secondsFromUTC: offset.seconds) }

        // Some programs put the offset of the day before an IANA name.
        if offset.label.contains("/"), let zone = database.findLoosely(offset.label) {
            return zone
        }
        return labels.identifier(for: offset).flatMap(database.find)
    }

    private func nearlyIANAZone(named name: String) -> Zone? {
        Self.endings(of: name).lazy.compactMap(database.findLoosely).first
    }

    private func zone(named name: String, definedBy text: [UInt8]) -> Zone? {
        definedZones.zone(for: text) {
            guard let rules = ZoneRules(definition: Component(text: text), named: name) else { return nil }
            return Zone(identifier: name, rules: rules, source: .definition(text))
        }
    }
}

/// Remembers the results of look-ups for all threads, failed ones too.
private final class ZoneCache<Key: Hashable & Sendable>: Sendable {
    private let zones: Mutex<[Key: Zone?]> = Mutex([:])

    func zone(for key: Key, otherwise find: () -> Zone?) -> Zone? {
        zones.withLock { zones in
            if let known = zones[key] {
                return known
            }
            let zone = find()
            zones[key] = .some(zone)
            return zone
        }
    }
}

/// The zones in which the times of a component are read.
struct ZoneScope: Sendable {
    /// Where floating times are.
    let floating: ZoneReference
    let resolve: @Sendable (String) -> Zone?
}

extension ZoneScope {
    /// The scope in which a component was once read, with more zones that go by their own names.
    init(_ usage: ZoneUsage, adding zones: [Zone] = []) {
        self.init(floating: usage.floating.first ?? .viewer) { name in
            zones.first { $0.identifier == name } ?? usage.named.first { $0.name == name }?.zone
        }
    }
}

extension ZoneUsage {
    var isEmpty: Bool { named.isEmpty && floating.isEmpty }

    mutating func formUnion(_ other: ZoneUsage) {
        // Past the limit the series is refused, so the rest need not be gathered.
        for reference in other.named where named.count <= ICSLimits.zonesPerSeries && !named.contains(reference) {
            named.append(reference)
        }
        for reference in other.floating where !floating.contains(reference) {
            floating.append(reference)
        }
    }
}
