"""The words by which two statements are compared, in English, Russian and Chinese.

Spaces part the phrases and `_` joins the words of one. `stem*` takes up to four more letters.
"""

# What a phrase does in a sentence. A phrase that is not here is part of what the sentence says.
ROLES = {
    "FILLER": """a an the i we you me us my our your it its this that these those please pls plz kindly just always
        ever again still really definitely absolutely simply basically honestly generally strictly consistently ok
        okay yes yeah yep oh hey so well ugh btw fyi thanks thank_you here everywhere all any every each of them do does
        did should must shall will would have_to has_to need_to needs_to got_to gotta lets let_us id ill ive weve
        wed im youre were thats be_sure_to make_sure make_sure_to ensure remember remember_to dont_forget
        dont_forget_to do_not_forget_to never_forget_to reminder note as_a_reminder keep_in_mind as_i_said
        like_i_said i_said i_told_you told_you ive_told_you as_i_told_you i_already_told_you i_already_said
        as_mentioned as_discussed as_agreed as_always as_usual as_before said_before i_repeat to_repeat once_more
        once_again one_more_time for_the_last_time last_time_i_say_this how_many_times do_i_have_to_say
        do_i_have_to_tell_you do_i_need_to_say i_keep_telling_you i_keep_saying just_so_you_know for_the_record
        to_be_clear in_general by_default as_a_rule the_rule_is in_this_repo in_this_project in_this_codebase
        in_this_repository for_this_project for_this_repo on_this_project this_project this_repo this_codebase
        the_project the_repo our_project our_team the_team for_me in_my_code in_my_projects in_all_projects
        in_all_my_projects in_every_project across_all_projects of_choice set as_i_keep_saying во_всех_проектах
        所有项目 decided decided_to agreed agreed_to strongly much personally seriously at_all at_all_times
        whatsoever can_you could_you would_you try_to being been keep_using continue_to continue already then
        too_please sorry wait hmm only_ever for_everything from_me you_know for_the_second_time for_the_third_time
        for_the_fourth_time for_the_fifth_time я мы ты вы мне нам нас меня у_нас наш* мой моя мои это этот эта эти
        пожалуйста плиз всегда опять снова еще_раз еще же ж уже ведь просто вообще все везде здесь тут давай
        давайте надо нужно должен должн* следует обязательно напоминаю напомню повторяю повторю запомни помни
        не_забывай не_забудь говорил* просил* сказал* как_я_говорил как_я_уже_говорил как_обычно как_всегда
        сколько_раз повторять говорить в_этом_проекте в_проекте в_этом_репозитории ок да ну кстати от решили
        договорились будем быть по-прежнему что ни строго 我 我们 咱们 你 请 麻烦 一直 总是 始终 永远 一律 都 就 了
        的 吧 啊 呀 哦 啦 呢 要 一定 必须 应该 务必 需要 得 记住 记得 别忘了 不要忘记 再说一遍 再说一次 再次 再
        强调 提醒 我说过 说过 说了 还是 仍然 这个项目 本项目 项目 这里 统一 全部 所有 一点 一下 先 千万 决定 谢谢
        来 进行 每次 任何 都要 已经 已 会""",
    "USE": """use uses used using prefer prefers preferred preference like likes love want wants favor favour choose
        chose chosen pick picked go_with going_with went_with stick_with stick_to sticking_with sticking_to adopt
        adopted rely_on relies_on standardize_on standardized_on settled_on stay_on stay_with only_use use_only
        rather id_rather target targets pin pinned were_on we_are_on
        использ* использу* предпочита* предпочту люблю хочу нравится нравятся выбра* выбира* юза* берем бери пользу*
        остаемся_на 用 使用 采用 喜欢 偏好 更喜欢 选 选择 选用 习惯 只用 想""",
    "ADD": """add adds adding added put puts putting include includes including contain contains have has leave
        leaving make made follow follows following
        добавля* добавь* ставь* ставим ставить дела* оставля* 加 添加 加上 带""",
    "WRITE": "write writes writing written пиши* пишем писать пишут* пишет* написан* 写 编写",
    "STORE": """store stores stored storing keep keeps kept keeping save saves saved live lives located belong
        belongs go_in goes_in храни* хранят* держи* лежат лежит сохраня* клади кладем 存 存储 保存 存放 放 保留 保持""",
    "RUN": "run runs running execute executed запуска* запусти* прогоня* гоня* 运行 跑 执行",
    "IS": "is are am be equals set_to defaults_to equal_to равен равна равно составляет будет 是 为 设为 设置为 等于",
    "IS ASSIGN": "=",
    "MAY": """can may fine allowed allow permitted acceptable are_ok is_ok are_okay is_okay feel_free_to
        можно разреш* допустим* 可以 允许""",
    "NOT": """not no never dont doesnt isnt arent wont shouldnt mustnt cant cannot avoid avoids without forbidden
        banned prohibited disallowed hate dislike nobody none no_need_to refrain_from stay_away_from не нет никогда
        никак* нельзя без запрещ* избега* ненавижу 不 别 不要 不得 禁止 勿 避免 不能 不许 不准 没有 没 无需 严禁
        讨厌""",
    "CHANGE NOT": """no_longer no_more were_done_with im_done_with moved_off moved_away_from moving_away_from
        move_away_from migrated_off migrated_away_from moving_off switched_away_from gave_up_on больше_не хватит
        перестань* переста* прекрати* отказал* отказыва* откажи* откажемся выкинули выпилили 不再 别再 不要再 停止
        放弃 弃用 废弃""",
    # A change of mind when the user is the subject, but "the proxy drops it" is only a fact.
    "QUIT": """stop stopped quit drop dropped dropping ditch ditched ditching abandon abandoned get_rid_of got_rid_of
        retired forget forget_about""",
    "INSTEAD": """instead_of rather_than in_place_of ,_not and_not but_not (_not вместо а_не ,_а_не ,_не_на
        而不是 ,_而不是 ,_不是 而非 代替 替代 取代""",
    "CHANGE": """actually instead correction scratch_that changed_my_mind change_of_plan change_of_plans after_all
        on_second_thought on_second_thoughts i_was_wrong take_that_back take_it_back never_mind nevermind no_, nope
        nah update_: forget_that forget_what_i_said turns_out
        передума* на_самом_деле вообще-то все-таки поправка нет_, вместо_этого отбой 其实 更正 算了 改主意 不对""",
    "NOW": """now from_now_on going_forward anymore any_more any_longer these_days henceforth as_of_today
        starting_today from_today теперь отныне впредь с_сегодняшнего_дня 现在 以后 今后 从现在起 从现在开始
        从今天起""",
    "SWITCH": """switch switched switching move moved moving migrate migrated migrating change changed changing
        upgrade upgraded downgrade downgraded bump bumped raise raised lower lowered increase increased reduce
        reduced go_back going_back went_back back revert reverted rename renamed переход* перешли перейд* перевод*
        перевели переез* переех* перенес* перенос* помен* смени* меняем измени* верн* возвраща* увелич* уменьш*
        обнови* подня* сниз* 迁移 切换 升级 换 改 调整""",
    "SWITCH TO": "改用 换用 改为 改成 换成 换为 换回 改回 转用 替换为 替换成 调到",
    "REPLACE": "replace replacing replaced swap swapped замени* заменя*",
    "REPLACED": "replaced_by replaced_with superseded_by in_favor_of in_favour_of в_пользу",
    "REPLACES": "replaces supersedes",
    "IN": "in on at inside within under across during в во на по при 在",
    "FOR": "for per для 对于 针对",
    "TO": "to into onto к 到 至",
    "FROM": "from из с со 从",
    "OBJECT": "把 将",
    "WITH": "with via through by as done_with handled_by managed_with через с_помощью 通过",
    "AND": "and & и 和 与 及 里 中 上 里面",
    "CHANGE NOT BREAK": "is_out_, are_out_, is_gone_,",
    "BREAK": ", ( ) but however а но 但 但是 不过",
    "STOP": ". ! ; ? 。",
    "DASH": ": - -- — –",
    "BECAUSE": """because since cause cuz as_it due_to so_that ,_it ,_its ,_they ,_theyre ._it ._its ._they ._theyre
        -_it -_its —_it —_its ;_it потому_что так_как поскольку из-за ,_он ,_она ,_они ._он ._она ._они 因为 由于""",
    "HEDGE": """maybe perhaps might probably possibly i_think i_guess not_sure consider considering thinking_about
        for_now this_time temporarily today for_the_moment just_once sometimes usually mostly dont_only
        not_only says said suggests suggested someday eventually plan_to planning_to next_quarter next_year could
        tried used_to was previously может_быть возможно наверное кажется пока временно в_этот_раз сегодня иногда
        обычно не_только раньше может 可能 也许 或许 大概 暂时 这次 今天 有时 通常 考虑 以前 好像""",
    "HEDGE NOT": "not_always dont_always не_всегда 不一定",
    "HEDGE BECAUSE": "except unless apart_from other_than кроме за_исключением 除了 除非",
    "ALSO": "also too as_well additionally another support supports supported тоже также поддерж* 也 还 支持",
    # These only look like the phrases above.
    "WORD": """drop_the drop_table drop_tables drop_column drop_columns drop_index drop_indexes drop_rows your_name
        write_to writes_to 用户 应用 调用 费用 作用 引用 复用 通用 用例 请求 申请 在线 中间件 别名 级别 区别 类别
        识别 不同 优先 缓存 内存 库存 重要 主要 摘要 会话 会议 上传 上线 上游 线上 上下文 加密 加载 带宽 选项 行为
        得分 目的 来源 读写 写入 写超时 修改 转换 交换 开放 还原""",
}
# A clause of nothing else only insists: "like I told you before", "I mean it".
INSISTING = """say said saying tell told telling mean meant repeat repeating remind reminding mention mentioned ask
    asked before earlier yesterday time times last second third fourth fifth many often forgot forgetting wrong serious
    god sake come important rule habit style thing way right how what know clear listen look understood
    раз последний второй третий сотый вчера серьезно важно правило забыл забываешь прошу говорю
    说 遍 次 最 之后 重 复 过 跟 讲 多 少 几 第 一 二 三 上 又 忘 注 意"""
# Each opens a condition, and counts as a word too.
CONDITIONS = "before after if when until"

# The first phrase of each line stands for the others.
SYNONYMS = """before prior_to перед до
after после
之前 前
之后 后
frontend front-end фронт фронте фронтенд* 前端
backend back-end бэк бэке бэкенд* бекенд* 后端
if если 如果
when whenever когда
or или либо 或 或者
better_than
only только 只 仅
answer answers reply replies response responses respond отвеча* ответ* 回答 回复
short brief concise terse succinct briefly concisely кратк* коротк* лаконичн* 简短 简洁 简练
long detailed verbose lengthy подробн* развернут* длинн* 详细
delete deleting deleted deletes remove removing removed удаля* удали* удален* 删除 删
ask asking check_with_me confirm_with_me спрашива* спроси*
database databases db dbs бд база базу базы базе базой база_данных базу_данных базы_данных 数据库
postgres postgresql pg постгрес*
mongodb mongo
github_actions gh_actions
gitlab_ci
css_modules
tailwind tailwindcss
kubernetes k8s
javascript js
typescript ts
node nodejs node.js
pr prs pull_request pull_requests
repo repos repository repositories
config configs configuration
docs doc documentation
directory directories dir folder folders
dependency dependencies deps зависимост* 依赖
lint linter linters linting
test tests testing тест тесты тестов тестах тестами тестирован* 测试
indent indents indented indenting indentation отступ* 缩进
tabs tab hard_tabs таб табы табов табами табах табуляц* 制表符
spaces space пробел* 空格
single_quotes single_quote одинарные_кавычки одинарных_кавычек 单引号
double_quotes double_quote двойные_кавычки двойных_кавычек 双引号
type_hints type_hint type_annotations type_annotation
force_push force_pushes force_pushing force-push force-pushes force-pushing
max maximum at_most максимум максимальн* 最大 最多
min minimum at_least минимум минимальн* 最小 最少
production prod прод проде прода продакшен* 生产环境
staging стейдж* стейджинг* 预发环境
enabled enable turn_on turned_on включен* включ* 开启 启用 打开
disabled disable turn_off turned_off is_off выключен* выключ* отключ* 关闭 禁用
required mandatory 必填
english английск* 英文 英语
russian русск* по-русски 俄语
chinese китайск* 中文
dark темн* 深色
light светл* 浅色
monday mondays понедельник* 周一
tuesday tuesdays вторник* 周二
wednesday wednesdays среду средам 周三
thursday thursdays четверг* 周四
friday fridays пятниц* 周五
second seconds s sec secs секунд* сек 秒
minute minutes mins минут* 分钟
hour hours h час часа часов 小时
day days день дня дней 天
week weeks недел* 周
character characters chars columns_wide символ* 字符
port ports порт порту порта 端口
2 two два две 两
3 three три 三
4 four четыре 四
5 five пять 五
8 eight восемь 八"""

# Answers to one question, of which a subject has only one. After the colon: words that any of them implies.
EXCLUSIVE = """tabs spaces: indent code character when
single_quotes double_quotes: string code
npm pnpm yarn bun: package manager install dependency менеджер пакет 包 管 理 器 安 装
pip uv poetry pipenv pdm: package manager manage install dependency менеджер пакет 包 管 理 器 安 装
snake_case camelcase pascalcase kebab-case: name naming
english russian chinese german french spanish japanese: language язык
enabled disabled:
required optional:
true false:
short long:
dark light: mode theme тема 主 题 模 式
debug info warn warning trace: level
lf crlf: line ending
rebase squash:"""
# Tools for one job. A project may have two, so only a word of change makes the second replace the first.
TOOLS = """pytest unittest nose: test runner framework
jest vitest mocha jasmine ava: test runner framework фреймворк 框 架
cypress playwright selenium puppeteer:
react vue svelte angular solid preact: framework
django flask fastapi litestar: framework
express fastify koa hono nestjs: framework
webpack vite rollup esbuild parcel rspack turbopack: bundler bundle
black ruff yapf autopep8:
ruff flake8 pylint:
eslint biome oxlint:
prettier biome dprint:
mypy pyright pyrefly:
maven gradle bazel: build
jenkins circleci travis buildkite teamcity github_actions gitlab_ci: ci
kafka rabbitmq sqs nats pulsar: broker
terraform pulumi cloudformation opentofu:
docker podman: container
nginx apache caddy traefik:
vim neovim emacs vscode helix zed sublime: editor
redux zustand jotai mobx recoil valtio:
vuex pinia:
prisma drizzle typeorm sequelize knex kysely: orm
sqlalchemy peewee sqlmodel: orm
moment dayjs date-fns luxon:
axios ky superagent:
httpx aiohttp urllib3:
zod yup joi valibot:
formik react-hook-form:
tailwind bootstrap styled-components sass css_modules:
celery dramatiq rq huey arq:
winston pino bunyan:
loguru structlog:
sentry rollbar bugsnag:
sendgrid mailgun postmark:
auth0 keycloak cognito okta clerk:
sphinx mkdocs docusaurus vitepress:
jira linear trello asana youtrack:
flyway liquibase:
lerna nx turborepo:
pandas polars:
conda mamba pixi:
nvm fnm volta asdf mise:"""
# A project often has several of these, each for its own purpose.
STACKS = """postgres mysql mariadb sqlite mongodb dynamodb oracle mssql cockroachdb redis memcached valkey: database
aws gcp azure heroku vercel netlify fly fly.io render hetzner digitalocean cloudflare: cloud
rest graphql grpc:
python go rust java kotlin typescript javascript ruby php c# c++ bash:
bash zsh fish: shell"""
# Everyday words: they are rivals only where the subject is the same.
ALTERNATIVES = """json yaml toml xml csv protobuf parquet: format формат 格 式
main master trunk develop: branch ветка 分 支
monday tuesday wednesday thursday friday saturday sunday:
daily weekly monthly yearly nightly hourly:
before after:
之前 之后:"""

# Words that say where a statement holds, and so are never the value that it gives.
PLACES = "production staging dev development local locally ci qa test windows linux macos ios android frontend backend"
# A number after one of these names a thing.
LABELS = """ticket issue pr bug task customer client tenant user account order step phase stage plan migration shard
    worker server host code error status rfc adr sprint table room задача тикет клиент ошибка код шаг 单 户 码"""
# A subject has one of each of these at a time.
SETTINGS = """default timeout port listen limit max min length size width depth count threshold ttl interval
    version level coverage budget quota rate url address endpoint domain name owner lead maintainer region branch
    script command host directory path prefix timezone license deadline bucket email editor channel key format
    таймаут лимит длина размер версия адрес ветка имя владелец регион скрипт команда папка путь уровень
    超 限 版 址 支 径 名 度 认 域 责"""
UNITS = """second minute hour day week month year ms m kb mb gb tb k % am pm character line spaces px percent time
    retry attempt worker thread replica connection approval reviewer строка раз мб гб 次 个 行 点"""
