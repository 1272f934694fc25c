import Foundation

/// Times jobs that take turns, so that a busy moment on the machine falls on all of them alike.
struct Race {
    struct Job {
        let name: String
        /// Does the work once, and returns how many things it made.
        let run: () throws -> Int
    }

    private static let rounds: Int = 5

    let title: String
    /// Ours, then its peers.
    let jobs: [Job]

    /// Prints each job's best rate, and ours as a multiple of each peer's. Tells whether ours beat them all.
    func run() throws -> Bool {
        var rates = jobs.map { _ in 0.0 }
        for _ in 0..<Self.rounds {
            for (index, job) in jobs.enumerated() {
                var count = 0
                let seconds = try ContinuousClock().measure { count = try job.run() } / .seconds(1)
                rates[index] = max(rates[index], Double(count) / seconds)
            }
        }
        print(title)
        for (index, job) in jobs.enumerated() {
            let name = job.name.padding(toLength: 34, withPad: " ", startingAt: 0)
            let ratio = index == 0 ? "" : String(format: "   ours is %.1fx as fast", rates[0] / rates[index])
            print("  " + name + String(format: "%12.0f a second", rates[index]) + ratio)
        }
        return rates.dropFirst().allSatisfy { $0 < rates[0] }
    }
}
