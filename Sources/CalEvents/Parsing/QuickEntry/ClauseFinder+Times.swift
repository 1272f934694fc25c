import CalDates
import CalSupport
import Foundation

/// At what time.
extension ClauseFinder {
    /// Words that go on with a sentence, so that a number before them is no house number or count.
    private static let linkingWords: Set = ["with", "in", "at", "on", "for", "@"]

    /// Whether it is no more than an hour: `9`.
    static func isBareHour(_ word: String) -> Bool {
        word.utf8.count <= 2 && Int(digits: word.utf8).map { $0 <= 24 } == true
    }

    /// `9:30`, `3pm`, `2-3pm`, `9:00 to 10:00`, `between 2 and 3pm` or `at 19`.
    ///
    /// Two bare hours, as in `9-5`, count only after a day or a word such as `from`.
    func time(at index: Int, followsDay: Bool = false) throws -> Clause? {
        if followsDay || ["at", "from", "@"].contains(sentence[index - 1]) || sentence[index] == "between",
            let hours = bareHours(at: index)
        {
            return hours
        }
        if sentence[index] == "between", sentence[index + 2] == "and" {
            return try range(sentence[index + 1], sentence[index + 3], index..<(index + 4))
        }

        if let range = try spacedRange(at: index), !hasOwnDay(endAt: index + 2) {
            return range
        }

        let ends = sentence[index].components(separatedBy: "-")
        if ends.count == 2, let range = try range(ends[0], ends[1], index..<(index + 1)) {
            return range
        }

        if let time = try singleTime(at: index) {
            // "Midnight Mass" and "High Noon" are titles.
            let isName = ParsedTime.named[sentence[index]] != nil && sentence.isCapitalized(index)
            guard !isName || ["at", "from"].contains(sentence[index - 1]) else { return nil }
            return Clause(.time(time.value), index..<time.next)
        }

        guard Self.isBareHour(sentence[index]), let hour = ParsedTime(sentence[index]) else { return nil }
        if sentence[index + 1] == "o'clock" {
            return Clause(.time(hour), index..<(index + 2))
        }
        guard ["at", "@"].contains(sentence[index - 1]) else { return nil }
        return Clause(.time(hour), index..<(index + 1), isDoubtful: !Self.linkingWords.contains(sentence[index + 1]))
    }

    /// `9-5`, `10 until 12` or `between 2 and 3`.
    private func bareHours(at index: Int) -> Clause? {
        var (ends, next) = (sentence[index].components(separatedBy: "-"), index + 1)
        if sentence[index] == "between", sentence[index + 2] == "and" {
            (ends, next) = ([sentence[index + 1], sentence[index + 3]], index + 4)
        } else if Self.rangeWords.contains(sentence[index + 1]) || sentence[index + 1] == "until" {
            (ends, next) = ([sentence[index], sentence[index + 2]], index + 3)
        }

        let hours = ends.filter(Self.isBareHour).compactMap { ParsedTime($0) }
        guard ends.count == 2, hours.count == 2 else { return nil }
        return Clause(
            .time(hours[0], end: hours[1]), index..<next, isDoubtful: !Self.linkingWords.contains(sentence[next]))
    }

    /// `2 to 3pm`.
    func spacedRange(at index: Int) throws -> Clause? {
        guard Self.rangeWords.contains(sentence[index + 1]) || sentence[index + 1] == "until" else { return nil }
        return try range(sentence[index], sentence[index + 2], index..<(index + 3))
    }

    /// `9:30`, `3pm`, `noon` or `12 noon`.
    func singleTime(at index: Int) throws -> Match<ParsedTime>? {
        let position = sentence[index] == "12" && ParsedTime.named[sentence[index + 1]] != nil ? index + 1 : index
        guard Self.looksLikeTime(sentence[position]) else { return nil }
        return (try time(sentence[position], in: position..<(position + 1)), position + 1)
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
    private func range(_ first: String, _ last: String, _ words: Range<Int>) throws -> Clause? {
        let ends = [first, last]
        guard ends.contains(where: Self.looksLikeTime) else { return nil }
        guard ends.allSatisfy({ Self.looksLikeTime($0) || Self.isBareHour($0) }) else { return nil }
        return try Clause(.time(time(first, in: words), end: time(last, in: words)), words)
    }

    /// Reads a word that is meant as a time. An error quotes `words`.
    private func time(_ word: String, in words: Range<Int>) throws -> ParsedTime {
        guard let time = ParsedTime(word.replacing(".", with: ":")) else {
            let typed = sentence.text(of: words).quoted
            throw EventError.unclear("\(typed) is no time of day", remedy: "write it like 21:30 or 9:30pm")
        }
        return time
    }

    /// Whether a word has the shape of a time. `1:1` and `9.30` have not, but `9.30pm` has.
    static func looksLikeTime(_ word: String) -> Bool {
        let namesHalf = word.hasSuffix("am") || word.hasSuffix("pm")
        let digits = namesHalf ? word.dropLast(2).replacing(".", with: ":") : word[...]
        let fields = digits.split(separator: ":", omittingEmptySubsequences: false)
        guard fields.count <= 3, fields.allSatisfy({ Int(digits: $0.utf8) != nil }) else {
            return ParsedTime.named[word] != nil
        }

        // `930pm` is meant as a time, so it has to be refused as one.
        let hasHour = namesHalf || (fields.count > 1 && fields[0].count <= 2)
        return hasHour && fields.dropFirst().allSatisfy { $0.count == 2 }
    }
}
