import CalSupport
import Foundation
import Synchronization

/// Finds zones by their IANA names in the machine's tz database, so that a system update corrects them.
///
/// Foundation's own copy, which ages with the toolchain, is used only for names that the machine lacks.
///
/// ```swift
/// let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
/// ```
public final class ZoneDatabase: Sendable {
    private static let systemDirectory = "/usr/share/zoneinfo"
    private static let maxFileSize = 1 << 20

    private let directory: String
    /// Names that were not found are kept too.
    private let cache: Mutex<[String: Zone?]> = Mutex(["UTC": .utc])
    private let namesByLowercase: Mutex<[String: String]?> = Mutex(nil)

    /// The database in the folder that `TZDIR` names, or else the system's.
    public init(environment: [String: String] = ProcessInfo.processInfo.environment) {
        let named = environment["TZDIR"] ?? ""
        directory = named.isEmpty ? Self.systemDirectory : named
    }

    /// The zone with that IANA name, or with a fixed offset's identifier such as `UTC+0530`, in any case.
    public func zone(named name: String) throws(DateError) -> Zone {
        if let zone = Zone(fixedOffsetNamed: name) ?? find(name) {
            return zone
        }

        let remedy = likeliestName(for: name).map { "did you mean \($0)?" } ?? "use an IANA name such as Europe/Berlin"
        throw DateError(.unknownZone, "unknown time zone \(name.quoted); \(remedy)")
    }

    /// The zone that a value of `TZ` stands for: a name, `:name`, the path of a TZif file, or a POSIX rule.
    ///
    /// With `nil` it is the system's zone, and UTC if the system has none.
    public func zone(forSetting setting: String?) throws(DateError) -> Zone {
        guard let setting else { return systemZone ?? .utc }

        let name = String(setting.trimmingPrefix(":"))
        guard !name.isEmpty else { return .utc }

        if name.hasPrefix("/"), let zone = zone(atPath: name) {
            return zone
        }
        if let zone = find(name) {
            return zone
        }
        guard let rules = ZoneRules(posix: name) else { return try zone(named: name) }

        // The identifier may become a TZID, in which commas and colons need quoting.
        let identifier = name.prefix { $0 != "," }.filter { $0 != ":" }
        return Zone(identifier: String(identifier), rules: rules, source: .rules)
    }

    var systemZone: Zone? { zone(atPath: "/etc/localtime") }

    /// The zone with that name, in any case.
    package func find(_ name: String) -> Zone? {
        if let known = cache.withLock({ $0[name] }) {
            return known
        }
        guard Self.isPlausible(name) else { return nil }

        let zone = load(name) ?? loadIgnoringCase(name)
        cache.withLock { $0[name] = .some(zone) }
        return zone
    }

    /// The zone with that name in any case, where a hyphen, space or underscore may stand for another or for a slash.
    package func findLoosely(_ name: String) -> Zone? {
        func significant(_ byte: UInt8) -> UInt8 {
            "/_- ".utf8.contains(byte) ? .space : byte.lowercased
        }

        let matches = allNames.values.filter { known in
            known.utf8.count == name.utf8.count
                && known.utf8.elementsEqual(name.utf8) { significant($0) == significant($1) }
        }
        return find(name) ?? matches.min().flatMap(find)
    }

    // MARK: Names

    /// A name comes from a stranger's file, and must not lead out of the folder or to what is no zone.
    private static func isPlausible(_ name: String) -> Bool {
        let bytes = name.utf8
        guard bytes.count < 64, bytes.first?.isLetter == true else { return false }

        // Zones under `right/` count leap seconds.
        let isNoZone = name == "localtime" || name == "posixrules" || name.hasPrefix("right/")
        return !isNoZone && bytes.allSatisfy { $0.isLetter || $0.isDigit || "/_-+".utf8.contains($0) }
    }

    /// The zone of a city of that name, or else a name that is spelled much like it.
    private func likeliestName(for unknown: String) -> String? {
        let names = allNames.values.sorted()
        let city = "/" + unknown.lowercased().replacing(" ", with: "_")
        return names.first { $0.lowercased().hasSuffix(city) } ?? unknown.nearest(in: names)
    }

    /// Every name that the machine or Foundation knows. It is only needed for a name that is not found as written.
    private var allNames: [String: String] {
        namesByLowercase.withLock { known in
            if let known {
                return known
            }

            let names = namesInDirectory() + TimeZone.knownTimeZoneIdentifiers + Zone.foundationAliases
            let table = Dictionary(names.map { ($0.lowercased(), $0) }) { first, _ in first }
            known = table
            return table
        }
    }

    /// The folder also holds tables and copies, whose names start in lower case.
    private func namesInDirectory() -> [String] {
        let names = (try? FileManager.default.subpathsOfDirectory(atPath: directory)) ?? []
        return names.filter { $0.first?.isUppercase == true && FileSystem.kind(of: directory + "/" + $0) == .file }
    }

    // MARK: Files

    private func load(_ name: String) -> Zone? {
        Self.rules(atPath: directory + "/" + name).map { Zone(identifier: name, rules: $0, source: .database) }
    }

    private func loadIgnoringCase(_ name: String) -> Zone? {
        guard let properName = allNames[name.lowercased()] else { return nil }
        return load(properName) ?? Zone(foundationZoneNamed: properName)
    }

    private func zone(atPath path: String) -> Zone? {
        guard let rules = Self.rules(atPath: path) else { return nil }

        // `/etc/localtime` is usually a link into the database, which tells its name.
        let folders = (FileSystem.resolved(path) ?? path).components(separatedBy: "/")
        let name = folders.drop { $0 != "zoneinfo" }.dropFirst().joined(separator: "/")
        if let named = find(name), named.rules == rules {
            return named
        }
        return Zone(identifier: "Local Time", rules: rules, source: .rules)
    }

    private static func rules(atPath path: String) -> ZoneRules? {
        guard FileSystem.kind(of: path) == .file else { return nil }
        guard let data = try? FileHandle(forReadingAtPath: path)?.read(upToCount: maxFileSize + 1) else { return nil }
        return data.count <= maxFileSize ? ZoneRules(tzif: Array(data)) : nil
    }
}

extension Zone {
    /// Common names that Foundation knows but leaves out of its list.
    fileprivate static let foundationAliases: [String] =
        ["UTC", "Etc/UTC", "Etc/GMT", "CET", "EET", "WET", "EST5EDT", "CST6CDT", "MST7MDT", "PST8PDT", "Asia/Kolkata"]
        + ["Eastern", "Central", "Mountain", "Pacific", "Alaska", "Hawaii", "Arizona"].map { "US/" + $0 }
        + (1...12).map { "Etc/GMT+\($0)" } + (1...14).map { "Etc/GMT-\($0)" }

    /// The zone of that name in `database`, or else the rules that Foundation has for it.
    public init(_ timeZone: TimeZone, in database: ZoneDatabase = ZoneDatabase()) {
        if let known = database.find(timeZone.identifier) {
            self = known
        } else {
            self.init(identifier: timeZone.identifier, rules: ZoneRules(sampling: timeZone), source: .rules)
        }
    }

    fileprivate init?(foundationZoneNamed name: String) {
        guard let timeZone = TimeZone(identifier: name) else { return nil }
        self.init(identifier: name, rules: ZoneRules(sampling: timeZone), source: .database)
    }
}

extension ZoneRules {
    /// Foundation has no list of transitions, so its offsets are sampled, and each change is found by bisection.
    fileprivate init(sampling timeZone: TimeZone) {
        func offset(at instant: Instant) -> Int { timeZone.secondsFromGMT(for: Date(instant)) }
        func setting(at instant: Instant) -> Setting {
            let isDaylight = timeZone.isDaylightSavingTime(for: Date(instant))
            return Setting(offset: offset(at: instant), isDaylight: isDaylight, name: "")
        }

        let first = Zone.utc.start(of: Day(1840, 1, 1))
        let last = Zone.utc.start(of: Day(2140, 1, 1))
        let step = 6 * Int.day

        var transitions: [Transition] = []
        var current = offset(at: first)
        for sample in stride(from: first, to: last, by: step) where offset(at: sample) != current {
            let instant = ((sample - step)..<sample).partitionPoint { offset(at: $0) != current }
            transitions.append(Transition(instant: instant, setting: setting(at: instant)))
            current = offset(at: sample)
        }

        let tail = Self.tail(continuing: transitions) ?? []
        self.init(initial: setting(at: first), transitions: transitions, tail: tail)
    }
}
