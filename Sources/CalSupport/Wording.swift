// The small pieces of English that messages are made of.

extension Int {
    /// "1 event", "2 events".
    package func counted(_ noun: String) -> String {
        "\(grouped) \(noun.pluralized(for: self))"
    }
}

extension String {
    private static let maxQuoteLength = 60

    /// A noun whose plural ends in s, in the form for `count` things.
    package func pluralized(for count: Int) -> String {
        count == 1 ? self : self + "s"
    }

    /// In quotes and cut to a length that suits a message.
    package var quoted: String {
        let head = unicodeScalars.prefix(Self.maxQuoteLength)
        let isCut = head.endIndex < unicodeScalars.endIndex
        return isCut ? "\"\(String(head))…\"" : "\"\(self)\""
    }
}

extension [String] {
    /// "a, b and c".
    package func listed(_ conjunction: String = "and") -> String {
        guard count > 1, let last else { return joined() }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }
}

// MARK: "Did you mean …?"

extension String {
    /// No word is close to one that differs by more.
    private static let mistakeLimit = 3

    /// The candidate that this was most likely meant to be, if any is close.
    package func nearest(in candidates: [String]) -> String? {
        let typed = comparedBytes
        let maxMistakes = (typed.count / 3).clamped(to: 1...Self.mistakeLimit)

        var nearest: String?
        var fewestMistakes = maxMistakes + 1
        for candidate in candidates {
            let mistakes = Self.mistakes(typing: typed, for: candidate.comparedBytes)
            if mistakes < fewestMistakes {
                nearest = candidate
                fewestMistakes = mistakes
            }
        }
        return nearest
    }

    /// Whether this is `word` with a slip of the finger, or cut short. It is stricter than ``nearest(in:)``.
    package func isNearMiss(of word: String) -> Bool {
        guard count >= 4, self != word else { return false }
        return word.hasPrefix(self) || Self.editDistance(comparedBytes, word.comparedBytes) <= (word.count >= 8 ? 2 : 1)
    }

    /// Only the start, since the work grows with the square of the length.
    private var comparedBytes: [UInt8] { utf8.prefix(64).map(\.lowercased) }

    /// Stopping early counts as one mistake, however much is missing.
    private static func mistakes(typing typed: [UInt8], for name: [UInt8]) -> Int {
        let isAbbreviation = typed.count >= 3 && typed.count < name.count && name.starts(with: typed)
        return isAbbreviation ? 1 : editDistance(typed, name)
    }

    /// Insertions, deletions, replacements and swaps of neighbours.
    private static func editDistance(_ first: [UInt8], _ second: [UInt8]) -> Int {
        guard abs(first.count - second.count) <= mistakeLimit else { return mistakeLimit + 1 }

        // `rows[i][j]` is the distance between the first `i` bytes of one and the first `j` of the other.
        var rows = [Array(0...second.count)]
        for (row, byte) in first.enumerated() {
            var costs = [row + 1]
            for (column, other) in second.enumerated() {
                let deleting = rows[row][column + 1] + 1
                let inserting = costs[column] + 1
                let replacing = rows[row][column] + (byte == other ? 0 : 1)

                var cost = Swift.min(deleting, inserting, replacing)
                let isSwap = row > 0 && column > 0 && byte == second[column - 1] && first[row - 1] == other
                if isSwap {
                    cost = Swift.min(cost, rows[row - 1][column - 1] + 1)
                }
                costs.append(cost)
            }
            rows.append(costs)
        }
        return rows[first.count][second.count]
    }
}

extension String {
    /// The advice for a mistyped name: the nearest candidate, or else `fallback`.
    package func suggestion(from candidates: [String], prefix: String = "", else fallback: String) -> String {
        nearest(in: candidates).map { "did you mean \(prefix)\($0)?" } ?? fallback
    }

    /// The name that this new one may be a mistake for. Any two very short names are alike, so those have none.
    package func resembled(among names: some Collection<String>) -> String? {
        count > 2 && !names.contains(self) ? nearest(in: names.sorted()) : nil
    }
}

extension String {
    /// A title, or words in place of an empty one.
    package var orNoTitle: String { trimmed.isEmpty ? "(no title)" : self }
}
