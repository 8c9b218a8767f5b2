"""Words that play the same part in English, Russian and Chinese, so that one language's examples teach the others.

A class decides nothing: its weight, alone and beside other classes, is learned like any n-gram's.
A Russian word that ends in `*` stands for all its forms, and `_` joins the words of a phrase.
"""

CLASSES = {
    "we": "we we're we've we'll we'd us мы нам нами 我们 咱们 咱 我司",
    "our": "our ours у_нас наш наша наше наши нашего нашей нашем наших нашу нашим 我们的 我们这",
    "i": "i i'm im i've ive i'd i'll я 我",
    "me": "me my mine мне меня мной мой моя мое мои моих моем 我的 给我 跟我 对我",
    "you": "you you're you've u your ur ты тебе тебя твой твои вы вам 你 您",
    "they": "he she they he's she's they're his her их он она они ему ей 他 她 他们",
    "this": "this these этот эта эту эти этого этой этом этих тут здесь 这个 这些 这里 这段 这条 这块 这几 这两 这行",
    "that": "that those that's thats тот та ту те там вон 那个 那些 那里 那段 那条 那几 那两",
    "it": "it it's its them это его ее 它",
    "always": "always ever every_time each_time whenever by_default as_a_rule in_general generally permanently "
    "всегда каждый_раз по_умолчанию навсегда вообще 总是 一律 永远 始终 每次 默认 一直 一贯 向来 凡是",
    "never": "never nobody no_one nowhere никогда никаких никакого никто нигде ни_в_коем 从不 从来不 绝不 一概 永不",
    "henceforth": "from_now from_here going_forward in_future in_the_future anymore any_more no_more no_longer "
    "for_good next_time впредь отныне теперь больше_не на_будущее с_этого_момента в_дальнейшем "
    "以后 今后 往后 从今 从现在 不再 别再 后续 下次",
    "every": "all every each any anything everything everywhere anywhere все всех всем всю весь везде "
    "кажд* любо* любы* люба* 所有 全部 每个 任何 统一 都 全",
    "only": "only strictly exclusively только строго исключительно 只 仅 只能 只用 唯一",
    "project": "repo repos repository project projects codebase monorepo team company across throughout "
    "проект* репо* команд* компани* 项目 仓库 团队 公司 全站 工程",
    "rule": "rule rules convention conventions policy standard house style правил* конвенци* соглашени* принято "
    "стандарт* политик* 规范 约定 规矩 规则 规定 惯例 原则",
    "settled": "decided decision settled agreed final chose chosen picked going_with go_with sticking stick_with "
    "staying stay stays dropping dropped deliberately on_purpose intentional intentionally решили решил решила "
    "решено решение договорились остаемся остается оставляем выбрали берем отказ* окончательно специально "
    "намеренно 决定 定了 敲定 拍板 就用 说好 确定 放弃 故意 有意 定下",
    "liking": "prefer prefers preference hate like_my dislike can't_stand personally habit предпочита* люблю "
    "ненавижу терпеть бесит бесят удобнее нравится нравятся привык* 喜欢 习惯 讨厌 偏好 受不了 个人",
    "now": "now right_now currently atm at_the_moment still yet сейчас щас сию пока еще 现在 目前 正在 还在 马上 眼下",
    "once": "for_now this_time this_once just_this this_one temporarily temporary this_pr this_task this_run "
    "this_step this_session this_chat one_-_off meanwhile until till пока_что временно на_этот_раз в_этот_раз "
    "разово на_время 这次 本次 暂时 临时 先 这一次 这回 这轮",
    "today": "today tonight tomorrow yesterday morning afternoon evening lunch this_week weekend hour hours minutes "
    "mins min noon eod monday tuesday wednesday thursday friday сегодня завтра вчера утра утром вечер* обед* час "
    "часа часов минут* пятниц* понедельник* 今天 明天 昨天 今晚 下午 上午 晚上 分钟 小时 这周 本周 周五 周一 待会 一会",
    "just": "just quick quickly real_quick быстро быстренько просто только_что 刚 刚才 刚刚 赶紧 顺便",
    "maybe": "maybe perhaps might probably possibly wonder wondering guess suspect someday eventually tempted "
    "not_sure idk dunno thinking considering toying hmm hm some_point one_day undecided leaning feels seems "
    "может возможно наверное наверно вдруг кажется похоже вроде подумываю думаю интересно не_уверен не_уверена "
    "когда_-_нибудь хз 可能 也许 或许 说不定 大概 好像 感觉 估计 没准 考虑 在想 要不要 不确定 没想好 再说 再看",
    "would": "would could бы 会不会",
    "if": "if when unless once если когда иначе otherwise or_else 如果 要是 一旦 否则 不然 的话 时候",
    "ask": "what why how which where who whats what's почему зачем как какой какая какие где кто сколько ли чем "
    "为什么 为啥 怎么 什么 哪 啥 吗 呢 是不是 能不能 有没有 多少",
    "please": "please pls plz can_you could_you let's lets пожалуйста плиз давай давайте можешь 请 帮我 麻烦 帮忙 一下",
    "must": "must has_to have_to required mandatory обязательно обязан* 必须 务必 一定 得",
    "should": "should needs need supposed должен должна должно должны надо нужно нужен 应该 需要 要",
    "dont": "don't dont do_not stop avoid нельзя запрещ* перестань 不要 别 不许 不准 禁止 不能 不得",
    "not": "not no isn't aren't doesn't doesnt won't can't cannot не нет без 不 没 没有",
    "did": "was were did didn't didnt had был была было были 了 过",
    "is": "is are 是",
    "because": "because since cause cuz so that's_why потому поэтому так_как так_что из_-_за 因为 所以 由于",
    "beware": "careful beware heads_up fyi gotcha note btw warning watch_out keep_in_mind turns_out actually "
    "учти учтите имей_в_виду осторожно кстати внимание оказывается на_самом_деле 注意 小心 坑 提醒 对了 其实 实际上",
    "quietly": "silently quietly ignores overwrites overwritten wipes truncates caps молча тихо игнорирует "
    "затира* перезапис* обреза* 静默 悄悄 不报错 覆盖 截断 忽略",
    "use": "use uses using goes go live lives belong belongs through via использу* через лежат лежит живут живет "
    "храним кладем пишем делаем 用 使用 走 放在 放 通过",
    "change": "add fix make write rename remove delete update change move create implement refactor revert bump "
    "добавь* почини* исправь* поправь* сделай* напиши* переименуй* удали удалите убери* обнови обновите поменяй* "
    "перенеси* создай* откати* 加 加个 修 改 改成 删 删掉 写个 把 更新 重构",
    "look": "show check look find explain tell list run rerun try open покажи* проверь* посмотри* глянь* найди* "
    "объясни* расскажи* запусти* прогони* попробуй* 看看 看下 查 解释 跑 试试 找",
    "broken": "broken fails failing failed error crash crashes bug wrong down red падает упал упала упали ошибк* "
    "сломал* баг 报错 失败 挂了 崩 坏了 不对",
    "said": "says said wrote sent pasted quote according пишет написал* прислал* сказал* говорит 说 写着 发来 原话",
    "enough": "enough plenty suffices sufficient overkill good_enough "
    "хватит хватает достаточно оверкилл 够了 够用 足够",
    "instead": "instead instead_of rather_than over а_не вместо 而不是 改用 换成",
    "system": "service services app backend frontend api stack platform server database db auth storage queue ci "
    "deploys deployments logging tests migrations сервис* приложени* бэкенд* фронт* 服务 后端 前端 数据库 系统",
    "tool": "postgres postgresql mysql mariadb sqlite mongo mongodb redis memcached dynamodb cassandra clickhouse "
    "duckdb elasticsearch bigquery snowflake kafka rabbitmq nats sqs s3 aws gcp azure cloudflare vercel netlify "
    "heroku supabase firebase docker podman kubernetes k8s helm terraform pulumi ansible nginx caddy npm pnpm yarn "
    "bun deno node pip poetry uv conda maven gradle bazel cmake webpack vite esbuild turborepo react vue svelte "
    "angular nextjs nuxt astro redux zustand tailwind sass django flask fastapi rails laravel fastify nestjs "
    "prisma drizzle sqlalchemy alembic hibernate celery sidekiq airflow dbt pandas polars pytorch pydantic zod "
    "axios httpx graphql grpc protobuf pytest unittest jest vitest mocha playwright cypress rspec junit eslint "
    "prettier biome ruff mypy typescript javascript python rust golang java kotlin swiftui flutter stripe sentry "
    "datadog grafana prometheus jenkins gitlab github keycloak auth0 jwt oauth",
    "suggest": "suggest suggestion propose proposal recommend recommendation advise how_about shall want_me "
    "предлага* рекоменду* совету* можно можем могу стоит лучше 建议 推荐 倾向 最好",
    "yes": "yes yeah yep yup ok okay sure agreed agree approved sounds_good fine good great right lgtm да ага ок "
    "окей хорошо ладно согласен согласна годится отлично го 好 好的 行 可以 同意 对 嗯 没问题",
    "no": "nah nope no_thanks not_now not_yet later skip неа не_надо не_сейчас потом позже 不用 算了 不行 先不 不了",
    "thanks": "thanks thank thx ty lol haha nice cool спасибо спс круто 谢谢 辛苦 哈哈 不错",
}
