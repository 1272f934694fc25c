import CalSupport
import Foundation
import Testing

struct ProcessTests {
    @Test func theEnvironmentIsWhatFoundationReads() {
        #expect(Environment.current == ProcessInfo.processInfo.environment)
    }

    @Test(arguments: [
        "a.db", "/a/b.db", "a/.b/c d%20?#é", "~/a", "~", "a/~", "./a", "../a", "a/../b", "/a/../b", "a//b", "a/", "/",
        ".",
        "a:b", "a\\b", "",
    ])
    func pathsAreMadeAbsoluteAsByAURL(path: String) {
        #expect(FileSystem.absolute(path) == URL(fileURLWithPath: path, isDirectory: false).path)
    }

    @Test func threadsAreToldApart() async throws {
        let (first, second, other) = try await Background.run {
            let semaphore = DispatchSemaphore(value: 0)
            nonisolated(unsafe) var other = ThreadIdentity.current
            Thread.detachNewThread {
                other = .current
                semaphore.signal()
            }
            semaphore.wait()
            return (ThreadIdentity.current, ThreadIdentity.current, other)
        }
        #expect(first == second)
        #expect(first != other)
    }
}
