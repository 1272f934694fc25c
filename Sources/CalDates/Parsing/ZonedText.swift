import CalSupport

/// A typed time, apart from the zone that it names: `9:00 America/New_York`, `noon UTC tomorrow`.
///
/// Abbreviations such as `EST` are no zones here: in summer they would be an hour from what is meant.
struct ZonedText {
    private(set) var text: String
    private(set) var zone: Zone?

    /// Without a database, the system's is asked.
    init(_ typed: String, zones: ZoneDatabase?) throws(DateError) {
        text = typed

        var words = typed.split(separator: " ").map(String.init)
        guard let index = words.indices.dropFirst().last(where: { Self.looksLikeZone(words[$0]) }) else { return }

        let name = words.remove(at: index)
        text = words.joined(separator: " ")
        if Self.isUTC(name) {
            zone = .utc
        } else {
            zone = try (zones ?? ZoneDatabase()).zone(named: name)
        }
    }

    private static func isUTC(_ word: String) -> Bool {
        ["utc", "gmt"].contains(word.lowercased())
    }

    private static func looksLikeZone(_ word: String) -> Bool {
        isUTC(word) || (word.utf8.first?.isLetter == true && word.contains("/"))
    }
}
