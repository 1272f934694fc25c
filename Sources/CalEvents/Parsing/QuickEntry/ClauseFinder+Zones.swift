import CalDates
import CalSupport
import Foundation

/// In which zone.
extension ClauseFinder {
    private static let regions = [
        "africa", "america", "antarctica", "arctic", "asia", "atlantic", "australia", "europe", "indian", "pacific",
        "etc", "us", "canada",
    ]
    /// People write EST in summer too, and mean the clocks of New York.
    private static let namesOfZones = [
        "America/New_York": "et est edt eastern", "America/Chicago": "ct cdt central",
        "America/Denver": "mt mst mdt mountain", "America/Los_Angeles": "pt pst pdt pacific",
        "Europe/London": "bst uk", "Europe/Berlin": "cet cest mez mesz", "Europe/Athens": "eet eest",
        "Europe/Moscow": "msk", "Asia/Tokyo": "jst", "Asia/Seoul": "kst", "Asia/Singapore": "sgt",
        "Asia/Hong_Kong": "hkt", "Australia/Sydney": "aest aedt", "Australia/Perth": "awst",
        "Pacific/Auckland": "nzst nzdt",
    ]
    private static let ambiguousAbbreviations: Set = ["IST", "CST", "AST", "GST", "SST", "ACST", "WET", "WEST"]

    /// `America/New_York`, `ET`, `New York time`, `Pacific Time` or `UTC+2`.
    func zone(at index: Int) throws -> Clause? {
        let position = skipping("in", at: index)
        let key = sentence[position]
        guard !key.isEmpty else { return nil }

        let typed = sentence.text(of: position..<(position + 1))
        guard !Self.ambiguousAbbreviations.contains(typed) else {
            throw EventError.unclear("\(typed.quoted) names several zones", remedy: "write it like America/New_York")
        }

        // "Eastern Standard Time" and "Tokyo time". "In time" names no place.
        let end = ((position + 1)...(position + 3)).first { sentence[$0] == "time" }
        if let end, let zone = try zone(ofPlace: position..<end) {
            return Clause(.zone(zone), index..<(end + 1))
        }
        if let zone = try offset(key) ?? databaseZone(typed) {
            return Clause(.zone(zone), index..<(position + 1))
        }

        // "CT scan" and "Central station" are titles.
        guard position == index, key != "uk", let zone = try commonZone(key) else { return nil }
        return Clause(.zone(zone), index..<(index + 1), isDoubtful: typed != key.uppercased() || key.count < 3)
    }

    /// The inner `nil` is the person's own zone.
    private func zone(ofPlace words: Range<Int>) throws -> Zone?? {
        let keys = words.map { sentence[$0] }.filter { !["standard", "daylight", "summer"].contains($0) }
        let place = keys.joined(separator: " ")
        guard !["local", "my"].contains(place) else { return .some(nil) }
        guard !keys.isEmpty, keys.allSatisfy({ !$0.isEmpty && $0.allSatisfy(\.isLetter) }) else { return nil }

        let name = place == "central european" ? "cet" : place
        return try (commonZone(name) ?? parser.zone(ofPlace: name, inRegions: Self.regions)).map { .some($0) }
    }

    private func commonZone(_ key: String) throws -> Zone? {
        let name = Self.namesOfZones.first { $0.value.split(separator: " ").contains(key[...]) }?.key
        return try name.flatMap(parser.zone(named:))
    }

    private func databaseZone(_ name: String) throws -> Zone? {
        let fields = name.lowercased().components(separatedBy: "/")
        let isZone = fields.count > 1 ? Self.regions.contains(fields[0]) : ["utc", "gmt"].contains(fields[0])
        return isZone ? try parser.zone(named: name) : nil
    }

    /// `utc+2`, `gmt-03:30` or `+02:00`.
    private func offset(_ key: String) throws -> Zone? {
        let hasName = key.hasPrefix("utc") || key.hasPrefix("gmt")
        let signed = key.dropFirst(hasName ? 3 : 0)
        guard let sign = signed.first, "+-".contains(sign), hasName || (sign == "+" && key.contains(":")) else {
            return nil
        }

        guard let time = ParsedTime(String(signed.dropFirst())), !time.namesHalfOfDay, time.seconds <= 14 * .hour else {
            throw EventError.unclear(
                "\(key.uppercased().quoted) is no offset", remedy: "write it like UTC+2 or UTC-3:30")
        }
        return Zone(secondsFromUTC: sign == "+" ? time.seconds : -time.seconds)
    }
}
