#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/limits.h"
#include "core/notation.h"
#include "core/wording.h"
#include "tools/book/grower.h"
#include "tools/book/job_folder.h"
#include "tools/book/keeper.h"
#include "tools/book/proof_planner.h"
#include "tools/book/reading.h"
#include "tools/cli/book/commands.h"
#include "tools/cli/book/standing.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/slurm_flags.h"
#include "training/cluster/slurm.h"

namespace tablut {
namespace {

/// `grow` or `prove`.
template <BookJob::Kind kKind>
struct MakeBook {
  static constexpr bool kProves = kKind == BookJob::Kind::kProve;
  static constexpr const char* kAmountOption = kProves ? "--evaluations" : "--visits";

  BookPlaceFlags place;
  BookWorkFlags work;
  double minutes = 10;
  int amount = kProves ? 1'500'000 : 20'000;
  bool shares = false;
  SlurmFlags slurm;
  bool dry_run = false;
  bool json = false;

  void declare(CLI::App& app) {
    app.description(kProves ? "Work toward a proof that White wins; the same command resumes"
                            : "Analyse the likeliest positions; the same command resumes");
    place.declare(app, /*reads=*/false);
    app.add_option("--minutes", minutes, fmt::format("How long to work; {} by default", minutes))
        ->check(CLI::Range(0.0001, 1e7));
    app.add_option(kAmountOption, amount,
                   fmt::format("For each position; {} by default", with_commas(amount)))
        ->check(CLI::Range(1, kMaxVisits));
    work.declare(app);
    app.add_flag("--share", shares, "Let 'tablut book work' take jobs too, on any machine");
    CLI::Option* const on_slurm = slurm.declare(app, "Jobs beside the book's keeper; 1 by default");
    app.add_flag("--dry-run", dry_run, "Only print the scripts")->needs(on_slurm);
    declare_json_flag(app, json);
  }

  void run() {
    SlurmOptions cluster;
    std::erase_if(place.rules.assignments, [&](const std::string& assignment) {
      constexpr std::string_view kTable = "slurm.";
      if (!assignment.starts_with(kTable)) return false;
      settings_of(cluster).assign(assignment.substr(kTable.size()));
      return true;
    });
    const RecordedGame record = place.record();
    const Variant variant(record.rules.value());
    const Game game = open_game(replay(record, variant));
    if (kProves && !allows_zones(variant.rules()))
      throw InputError("{} allows no zones, which 'prove' needs", describe(variant.rules()));
    const BookWorkFlags::Networks networks = work.load(variant);
    if (slurm.wanted) {
      hand_to_slurm(game, slurm.resolve(cluster));
      return;
    }

    Book book = Book::open(place.path, variant.rules());
    catch_interrupts();
    const KeeperNews news = keep(book, game, networks);
    if (json) {
      Json answer = standing_json(book, game);
      answer.update({{"jobs", news.jobs},
                     {"complete", news.is_proved},
                     {"stuck", news.is_stuck},
                     {"interrupted", interrupted()}});
      print_json(answer);
    } else {
      fmt::print("{}\n{}", standing_text(book, game),
                 news.is_stuck
                     ? fmt::format("Nothing is left to try with so few {}.\n", kAmountOption)
                     : "");
    }
  }

  KeeperNews keep(Book& book, const Game& game, const BookWorkFlags::Networks& networks) const {
    Grower grower(book, amount);
    ProofPlanner prover(book, networks.guide.guide(), amount);
    MemoryQueue memory;
    JobFolder folder(place.path, game.variant(), warn);
    if (shares) JobFolder::prepare(place.path, book.rules());
    const Stopwatch clock;
    StatusLines status;
    const KeeperNews news = keep_book(
        book, kProves ? static_cast<Planner&>(prover) : grower, game,
        shares ? static_cast<JobQueue&>(folder) : memory, networks.tools, [&](const KeeperNews&) {
          status.update([&] {
            return fmt::format("{} Time {}", standing_text(book, game),
                               clock_text(clock.seconds()));
          });
          return clock.seconds() < 60 * minutes;
        });
    // One that was interrupted may only have been put back in Slurm's queue.
    if (shares && !interrupted()) folder.close();
    return news;
  }

  void hand_to_slurm(const Game& game, const SlurmOptions& options) const {
    const std::string path = full_path(place.path);
    std::vector<std::string> keeper{
        "book",       kProves ? "prove" : "grow",     path,          "--share",
        "--minutes",  fmt::to_string(minutes),        kAmountOption, fmt::to_string(amount),
        "--position", to_string(game.position_at(0)), "--moves",     to_string(game.moves())};
    std::vector<std::string> worker{"book", "work", path};
    for (const std::string& word : work.arguments()) {
      keeper.push_back(word);
      worker.push_back(word);
    }
    const JobPlan plan =
        plan_book_jobs(JobFolder::beside(path), slurm.workers.value_or(1), options, keeper, worker);
    if (dry_run) {
      print_scripts(plan, options, json);
      return;
    }
    require_no_jobs(JobFolder::beside(path));
    Book::open(path, game.variant().rules());
    JobFolder::prepare(path, game.variant().rules());
    submit_and_tell(plan, options, json);
  }
};

struct WorkForBook {
  std::string path;
  BookWorkFlags work;
  double patience_minutes = 10;

  void declare(CLI::App& app) {
    app.description("Take jobs from a 'grow' or 'prove' that has --share, until that ends");
    app.add_option("book", path, "The book")->type_name("FILE")->required();
    app.add_option("--patience", patience_minutes,
                   fmt::format("End after so many minutes with no job waiting; {} by default",
                               patience_minutes))
        ->check(CLI::Range(0.0001, 1e7));
    work.declare(app);
  }

  void run() const {
    const Variant variant(JobFolder::rules_of(path));
    const BookWorkFlags::Networks networks = work.load(variant);
    JobFolder folder(path, variant, warn);
    catch_interrupts();
    serve_jobs(folder, networks.tools, [&](const std::function<bool()>& all_is_well) {
      for (Stopwatch idle;
           all_is_well() && !folder.is_closed() && idle.seconds() < 60 * patience_minutes;) {
        if (folder.waiting() > 0) idle.restart();
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
      }
    });
  }
};

}  // namespace

void declare_book_grow(CLI::App& app) { attach<MakeBook<BookJob::Kind::kAnalyse>>(app); }
void declare_book_prove(CLI::App& app) { attach<MakeBook<BookJob::Kind::kProve>>(app); }
void declare_book_work(CLI::App& app) { attach<WorkForBook>(app); }

}  // namespace tablut
