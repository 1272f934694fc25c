import CalKit
import Foundation

/// Measures the library beside its peers, and fails unless it is twice as fast as each.
@main
enum Benchmarks {
    static func main() throws {
        let berlin = try ZoneDatabase().zone(named: "Europe/Berlin")
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = TimeZone(identifier: berlin.identifier) ?? .gmt
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent("calkit-bench-\(UUID().uuidString)")

        var races = [Race.grids(calendar)]
        races += try Race.rules(calendar, in: berlin)
        races.append(try Race.dayQuery(in: folder, zone: berlin))

        let wins = try races.map { try $0.run() } + [Race.runViewSteps(in: folder, zone: berlin)]
        try FileManager.default.removeItem(at: folder)

        if wins.contains(false) {
            exit(EXIT_FAILURE)
        }
    }
}
