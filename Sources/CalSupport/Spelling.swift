extension String {
    /// The candidate that this was most likely meant to be, if any is close.
    package func nearest(in candidates: [String]) -> String? {
        let typed = utf8.prefix(64).map(\.lowercased)
        let scored = candidates.map { candidate -> (name: String, distance: Int) in
            let name = candidate.utf8.prefix(64).map(\.lowercased)
            let distance = Self.editDistance(typed, name)
            return (candidate, typed.count >= 3 && name.starts(with: typed) ? Swift.min(distance, 1) : distance)
        }
        guard let best = scored.min(by: { $0.distance < $1.distance }) else { return nil }
        return best.distance <= (typed.count / 3).clamped(to: 1...3) ? best.name : nil
    }

    /// Insertions, deletions, replacements and swaps of neighbours.
    private static func editDistance(_ first: [UInt8], _ second: [UInt8]) -> Int {
        var rows = [Array(0...second.count)]
        for (row, byte) in first.enumerated() {
            var costs = [row + 1]
            for (column, other) in second.enumerated() {
                let replacing = rows[row][column] + (byte == other ? 0 : 1)
                var cost = Swift.min(replacing, rows[row][column + 1] + 1, costs[column] + 1)
                if row > 0, column > 0, byte == second[column - 1], first[row - 1] == other {
                    cost = Swift.min(cost, rows[row - 1][column - 1] + 1)
                }
                costs.append(cost)
            }
            rows.append(costs)
        }
        return rows[first.count][second.count]
    }
}
