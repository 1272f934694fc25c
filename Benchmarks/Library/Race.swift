import Foundation

/// Times jobs that take turns, so that a busy moment on the machine falls on all of them alike.
struct Race {
    struct Job {
        let name: String
        /// Does the work once, and returns how many things it made in a second.
        let measureRate: () throws -> Double
    }

    /// Ours must be so many times as fast as each peer.
    private static let target: Double = 2
    private static let rounds: Int = 9
    private static let nameWidth: Int = 34

    let title: String
    /// Ours, then its peers.
    let jobs: [Job]

    /// Prints each job's best rate, and ours as a multiple of each peer's. Tells whether all reach the target.
    func run() throws -> Bool {
        let rates = try bestRates()
        let ourRate = rates[0]

        print(title)
        print(row(for: jobs[0], rate: ourRate))
        for (peer, rate) in zip(jobs, rates).dropFirst() {
            print(row(for: peer, rate: rate) + String(format: "   ours is %.1fx as fast", ourRate / rate))
        }

        return rates.dropFirst().allSatisfy { $0 * Self.target <= ourRate }
    }

    /// Prints each job's best rate, and returns them.
    func printRates() throws -> [Double] {
        let rates = try bestRates()
        print(([title] + zip(jobs, rates).map(row)).joined(separator: "\n"))
        return rates
    }

    private func bestRates() throws -> [Double] {
        var rates = [Double](repeating: 0, count: jobs.count)
        for _ in 0..<Self.rounds {
            for (index, job) in jobs.enumerated() {
                rates[index] = max(rates[index], try job.measureRate())
            }
        }
        return rates
    }

    private func row(for job: Job, rate: Double) -> String {
        let name = job.name.padding(toLength: Self.nameWidth, withPad: " ", startingAt: 0)
        return "  " + name + String(format: "%12.0f a second", rate)
    }
}

extension Race.Job {
    /// - Parameter run: Does the work once, and returns how many things it made.
    init(name: String, _ run: @escaping () throws -> Int) {
        self.name = name
        measureRate = {
            let start = ContinuousClock.now
            let count = try run()
            return Double(count) / ((ContinuousClock.now - start) / .seconds(1))
        }
    }
}
