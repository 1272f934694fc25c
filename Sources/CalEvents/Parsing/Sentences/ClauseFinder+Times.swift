import CalDates
import CalSupport

extension ClauseFinder {
    private static let timeNames: Set<String> = ["noon", "midday", "midnight"]
    private static let regions: Set<String> = [
        "africa", "america", "antarctica", "arctic", "asia", "atlantic", "australia", "europe", "indian", "pacific",
        "etc", "us", "canada",
    ]
    private static let zoneAbbreviations: Set<String> = [
        "ET", "EST", "EDT", "CT", "CST", "CDT", "MT", "MST", "MDT", "PT", "PST", "PDT", "CET", "CEST", "EET", "EEST",
        "BST", "IST", "JST", "KST", "MSK", "SGT", "HKT", "AEST", "AEDT", "NZST", "NZDT",
    ]

    /// Whether it is no more than an hour: `9`.
    static func isBareHour(_ word: String) -> Bool {
        word.utf8.count <= 2 && Int(digits: word.utf8).map { $0 <= 24 } == true
    }

    /// `9:30`, `3pm`, `2-3pm`, `9:00 to 10:00`, `between 2 and 3pm` or `at 19`.
    func time(at index: Int) throws -> Clause? {
        if sentence[index] == "between", sentence[index + 2] == "and" {
            return range(sentence[index + 1], sentence[index + 3]).map { Clause(.time($0), index..<(index + 4)) }
        }

        let joinsRange = ["to", "-", "until", "till"].contains(sentence[index + 1])
        if joinsRange, !hasOwnDay(endAt: index + 2), let text = range(sentence[index], sentence[index + 2]) {
            return Clause(.time(text), index..<(index + 3))
        }

        let ends = sentence[index].fields(separatedBy: "-")
        if ends.count == 2, let text = range(ends[0], ends[1]) {
            return Clause(.time(text), index..<(index + 1))
        }

        if let time = try singleTime(at: index) {
            // "Midnight Mass" and "High Noon" are titles.
            let isName = Self.timeNames.contains(time.text) && sentence.isCapitalized(index)
            guard !isName || ["at", "from"].contains(sentence[index - 1]) else { return nil }
            return Clause(.time(time.text), index..<time.next)
        }

        guard Self.isBareHour(sentence[index]) else { return nil }
        if sentence[index + 1] == "o'clock" {
            return Clause(.time(sentence[index]), index..<(index + 2))
        }
        guard sentence[index - 1] == "at" else { return nil }
        return Clause(.time(sentence[index]), index..<(index + 1), isDoubtful: true)
    }

    func singleTime(at index: Int) throws -> (text: String, next: Int)? {
        if sentence[index] == "12", Self.timeNames.contains(sentence[index + 1]) {
            return (sentence[index + 1], index + 2)
        }
        guard let text = Self.clock(sentence[index]) else { return nil }
        guard (try? DateParser.timeOfDay(text)) != nil else {
            let typed = sentence.text(of: index..<(index + 1)).quoted
            throw EventError.unclear("\(typed) is no time of day", remedy: "write it like 21:30 or 9:30pm")
        }
        return (text, index + 1)
    }

    /// `America/New_York` or `UTC`, after a day or a time.
    func zone(at index: Int) throws -> Clause? {
        let position = skipping("in", at: index)
        let name = sentence.text(of: position..<(position + 1))
        let key = sentence[position]
        guard !key.isEmpty else { return nil }

        let isOffset = key.hasPrefix("utc+") || key.hasPrefix("utc-") || key.hasPrefix("gmt+") || key.hasPrefix("gmt-")
        guard !isOffset, !Self.zoneAbbreviations.contains(name) else {
            throw EventError.unclear("\(name.quoted) names no one zone", remedy: "write it like America/New_York")
        }

        let fields = key.fields(separatedBy: "/")
        let isZone = key == "utc" || key == "gmt" || (fields.count > 1 && Self.regions.contains(fields[0]))
        guard isZone, let zone = try parser.moment("0:00 " + name).zone else { return nil }
        return Clause(.zone(zone), index..<(position + 1))
    }

    /// In `friday 18:00 to 14:00 sunday`, the two times are no range within a day.
    private func hasOwnDay(endAt index: Int) -> Bool {
        let startHasDay = (1...4).contains { back in
            let day = try? day(at: index - 2 - back)
            return day.map { skipping("from", at: skipping("at", at: $0.words.upperBound)) } == index - 2
        }
        return startHasDay && (try? day(at: skipping("on", at: index + 1))) != nil
    }

    /// One end may be a bare hour, as in `2-3pm`.
    private func range(_ first: String, _ last: String) -> String? {
        guard Self.clock(first) != nil || Self.clock(last) != nil else { return nil }

        let ends = [first, last].compactMap { word -> String? in
            guard !Self.isBareHour(word) else { return word }
            return Self.clock(word)
        }
        guard ends.count == 2 else { return nil }
        return ends.joined(separator: " to ")
    }

    /// A word that has the shape of a time, as the parser reads it. `1:1` and `9.30` have not, but `9.30pm` has.
    private static func clock(_ word: String) -> String? {
        guard !timeNames.contains(word) else { return word }

        let namesHalf = word.hasSuffix("am") || word.hasSuffix("pm")
        var text = word
        var digits = word
        if namesHalf {
            text = word.replacing(".", with: ":")
            digits = String(text.dropLast(2))
        }

        let fields = digits.fields(separatedBy: ":")
        guard let hour = fields.first, fields.count <= 3, namesHalf || fields.count > 1 else { return nil }
        guard fields.allSatisfy({ Int(digits: $0.utf8) != nil }) else { return nil }

        // `930pm` is meant as a time, so it has to be refused as one.
        guard hour.count <= 2 || namesHalf, fields.dropFirst().allSatisfy({ $0.count == 2 }) else { return nil }
        return text
    }
}
